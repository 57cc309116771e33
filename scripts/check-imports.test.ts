import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/folders.ts";

const SCRIPT = fileURLToPath(new URL("check-imports.js", import.meta.url));

const manifest = (name: string, ...needs: string[]) =>
  JSON.stringify({ name, dependencies: Object.fromEntries(needs.map((need) => [need, "*"])) });

const SOUND_CHECKOUT = {
  "packages/core/package.json": manifest("@s/core", "@s/audio"),
  "packages/core/src/index.ts": '// import "node:fs";',
  "packages/audio/package.json": manifest("@s/audio", "@s/core", "@s/text", "decoder"),
  "packages/audio/src/index.ts": 'import "@s/core"; import "decoder/deep.js";',
  "packages/audio/src/index.test.ts": 'import "node:fs"; import "vitest";',
  "packages/audio/src/node/index.ts": 'import "node:fs"; import "../index.ts";',
  "packages/text/package.json": manifest("@s/text"),
  "packages/text/src/index.ts": "",
  "packages/segmenter/package.json": manifest("@s/segmenter", "@s/audio"),
  "packages/segmenter/src/index.ts": 'import "@s/audio";',
  "apps/cli/package.json": manifest("s", "@s/audio"),
  "apps/cli/src/main.ts": 'import "node:fs"; import "@s/audio/node";',
};

function check(files = {}) {
  const checkout = scratchFolder({ ...SOUND_CHECKOUT, ...files });
  return spawnSync(process.execPath, [SCRIPT, checkout], { encoding: "utf8" });
}

test("a checkout that follows the architecture passes", () => {
  expect(check()).toMatchObject({ status: 0, stderr: "" });
});

test("each kind of wrong import is named", () => {
  const wrong = [
    ["core/src/up.ts", 'import type { A } from "@s/audio";', '"@s/audio" is not from a lower row'],
    ["audio/src/across.ts", 'export { a } from "@s/text";', '"@s/text" is not from a lower row'],
    ["audio/src/lazy.ts", 'await import("other");', '"other" is not in package.json'],
    ["audio/src/around.ts", 'import "../../text/src/index.ts";', '"../../text/src/index.ts" is outside'],
    ["audio/src/files.ts", 'import "fs";', '"fs" needs Node'],
    ["audio/src/leak.ts", 'import "./node/index.ts";', '"./node/index.ts" needs Node'],
    ["segmenter/src/leak.ts", 'import "@s/audio/node";', '"@s/audio/node" needs Node'],
  ];
  const { status, stderr } = check({
    ...Object.fromEntries(wrong.map(([file, source]) => [`packages/${file}`, source])),
    "packages/novel/package.json": manifest("@s/novel"),
  });
  expect(status).toBe(1);
  for (const [file, , fault] of wrong) expect(stderr).toContain(`packages/${file}: ${fault}`);
  expect(stderr).toContain("packages/novel has no row");
});
