import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { expect, test } from "vitest";
import { CHINESE_MESSAGES, inChinese } from "./chinese-messages.ts";

const PACKAGES = join(import.meta.dirname, "../../../../packages");

test("a message keeps its file and its figures, and an unknown one stays as it is", () => {
  expect(
    inChinese("warning: a b.wav: the audio is cut short at 0:28.1 of 1:00.0; read as far as it goes"),
  ).toBe("注意：a b.wav: 音频应有 1:00.0，但在 0:28.1 处中断，只读取了此前的部分");
  expect(inChinese("a.json: line 2: the JSON ends too soon; the file may be cut short")).toBe(
    "a.json: 第 2 行：JSON 提前结束，文件可能不完整",
  );
  expect(inChinese("a.mp3: something new")).toBe("a.mp3: something new");
});

test("every phrase is still worded so by the packages or the system", () => {
  const sources = readdirSync(PACKAGES).flatMap((name) =>
    readdirSync(join(PACKAGES, name, "src"), { recursive: true })
      .filter((path) => /(?<!\.test)\.ts$/.test(path))
      .map((path) => readFileSync(join(PACKAGES, name, "src", path), "utf8")),
  );
  const wording = [...sources, ...getSystemErrorMap().values()].join("\n");
  // These two are put together from single words.
  const phrases = Object.keys(CHINESE_MESSAGES).filter(
    (phrase) => !/^the transcript (was|drifted)/.test(phrase),
  );
  const pieces = phrases.flatMap((phrase) =>
    phrase.split("{}").map((piece) => piece.replace(/^: /, "").trim()),
  );
  expect(pieces.filter((piece) => !wording.includes(piece))).toEqual([]);
});
