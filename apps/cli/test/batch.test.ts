import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { bundledModel, writeModel } from "@storyseam/segmenter";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { archiveOf, resultCount } from "./archive.ts";
import { SRT, TEXT, WAV } from "./bulletin.ts";
import { BIN, contentsOf, expectRefusal, outputOf, start, storyseam, until } from "./running.ts";

const read = (...path: string[]) => readFileSync(join(...path), "utf8");

test("one job, many jobs and a run that is killed again and again all leave the same bytes", async () => {
  const folder = scratchFolder(archiveOf(24));
  const call = (out: string) => `segment in --out ${out} --catalogue ${out}.csv --count 2 --no-cache`;
  outputOf(folder, `${call("one")} --jobs 1`);
  outputOf(folder, `${call("many")} --jobs 3`);
  for (const count of [1, 6, 12]) {
    const run = start(folder, call("killed"));
    await until(() => resultCount(folder, "killed") >= count);
    run.child.kill("SIGKILL");
    await run.ended;
  }
  expect(storyseam(folder, call("killed")).stderr).toMatch(/skipped \d+ already done/);
  for (const out of ["many", "killed"]) {
    expect(contentsOf(folder, out)).toEqual(contentsOf(folder, "one"));
    expect(read(folder, `${out}.csv`)).toBe(read(folder, "one.csv"));
  }
  expect(resultCount(folder, "one")).toBe(24);
  expect(read(folder, "one/week 1/4.stories.json")).toBe(
    outputOf(folder, ["segment", "in/week 1/4.wav", "--count", "2", "--format", "json"]),
  );
});

test("a kill between a receipt and its result is made good, drafts included", () => {
  const folder = scratchFolder({ "in/a.srt": SRT });
  const call = "segment in --out out --format cue --count";
  outputOf(folder, `${call} 2`);
  cpSync(join(folder, "out/a.cue"), join(folder, "two.cue"));
  outputOf(folder, `${call} 3`);
  const unbroken = contentsOf(folder, "out");
  cpSync(join(folder, "two.cue"), join(folder, "out/a.cue"));
  const [receipt] = readdirSync(join(folder, "out/.storyseam"));
  const drafts = `.storyseam-${createHash("sha256").update(receipt).digest("hex").slice(0, 16)}`;
  mkdirSync(join(folder, "out/.storyseam", drafts, "left"), { recursive: true });
  outputOf(folder, `${call} 3`);
  expect(contentsOf(folder, "out")).toEqual(unbroken);
});

test("a rerun does only what a changed input, option or result calls for", () => {
  const folder = scratchFolder({ "in/a.wav": WAV, "in/b.srt": SRT });
  const redone = (flags = "") =>
    /of (\d) recording/.exec(storyseam(folder, `segment in --out out${flags}`).stderr)?.[1] ?? "0";
  expect([redone(), redone(" --jobs 1 --no-cache")]).toEqual(["2", "0"]);

  // The same size, and the same time.
  const { atime, mtime } = statSync(join(folder, "in/b.srt"));
  writeFileSync(join(folder, "in/b.srt"), SRT.replaceAll("rain", "snow"));
  utimesSync(join(folder, "in/b.srt"), atime, mtime);
  expect(redone()).toBe("1");
  writeFileSync(join(folder, "in/a.srt"), SRT);
  expect(redone()).toBe("1");
  rmSync(join(folder, "out/a.stories.json"));
  writeFileSync(join(folder, "out/b.stories.json"), '{"version": 1, "sto');
  expect([redone(), redone(" --count 2")]).toEqual(["2", "2"]);
});

test("a rerun follows the model's content, not its name", async () => {
  const folder = scratchFolder({ "in/a.srt": SRT, "m.json": writeModel(await bundledModel()) });
  const summary = (model: string) => storyseam(folder, `segment in --out out --model ${model}`).stderr;
  expect(summary("m.json")).toContain("of 1 recording");
  cpSync(join(folder, "m.json"), join(folder, "copy.json"));
  expect(summary("copy.json")).toContain("skipped 1");
  writeFileSync(join(folder, "m.json"), "\n", { flag: "a" });
  expect(summary("m.json")).toContain("of 1 recording");
});

test("a result that someone has edited is replaced only by force", () => {
  const folder = scratchFolder({ "in/a.srt": SRT });
  outputOf(folder, "segment in --out out --count 2");
  const edited = read(folder, "out/a.stories.json").replace('"title": "', '"title": "Mine: ');
  writeFileSync(join(folder, "out/a.stories.json"), edited);
  expect(storyseam(folder, "segment in --out out --count 2")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("kept, as it has been edited"),
  });
  expect(storyseam(folder, "segment in --out out --count 3").status).toBe(1);
  expect(read(folder, "out/a.stories.json")).toBe(edited);
  outputOf(folder, "segment in --out out --count 2 --force");
  expect(read(folder, "out/a.stories.json")).not.toContain("Mine");
});

test("recordings of one stem each have a result, and the catalogue lists every story as text", () => {
  const folder = scratchFolder({
    "in/a.wav": WAV,
    "in/a.mp3": WAV,
    'in/=1+1,"新闻".srt': SRT,
    "in/plain.txt": TEXT,
    "mine.csv": "mine",
  });
  const call = "segment in --out out --count 2 --catalogue";
  expectRefusal(storyseam(folder, `${call} mine.csv`), 1, /mine\.csv: the file exists/);
  expectRefusal(storyseam(folder, `${call} in/plain.txt --force`), 1, /this is an input/);
  outputOf(folder, `${call} all.csv`);
  const csv = read(folder, "all.csv");
  const [headings, ...rows] = csv.trimEnd().split("\r\n");
  expect(headings).toBe("\ufefffile,story,start,end,line,title,keywords");
  const { stories } = JSON.parse(read(folder, 'out/=1+1,"新闻".stories.json'));
  const { start: from, end, title, keywords } = stories[1];
  expect(rows).toEqual([
    ...["a.mp3", "a.wav"].flatMap((file) =>
      [1, 2].map((story) => expect.stringContaining(`"${file}",${story},`)),
    ),
    expect.stringContaining(",1,0.000,"),
    `"'=1+1,""新闻"".srt",2,${from.toFixed(3)},${end.toFixed(3)},,"${title}","${keywords.join("; ")}"`,
    expect.stringMatching(/^"plain.txt",1,,,1,"/),
    expect.stringMatching(/^"plain.txt",2,,,\d+,"/),
  ]);
  expect(readdirSync(join(folder, "out"))).toEqual(
    expect.arrayContaining(["a.mp3.stories.json", "a.wav.stories.json"]),
  );
  outputOf(folder, `${call} all.csv`);
  expect(read(folder, "all.csv")).toBe(csv);
});

test.for([
  [
    "segment a.wav",
    "STORYSEAM_CACHE",
    /tinypool|bullmq|class APIError|RECEIPT_VERSION|OPENAI_API_KEY\?|chardet/,
  ],
  ["--help", "--catalogue", /STORYSEAM_CACHE|valibot|chardet/],
])("%s loads only the code that it needs", ([call, needed, needless]) => {
  const folder = scratchFolder({
    "a.wav": WAV,
    "logger.mjs": `import { appendFileSync } from "node:fs";
      export const load = (url, context, next) => (appendFileSync("loaded", url + "\\n"), next(url, context));`,
    "hook.mjs": 'import { register } from "node:module"; register("./logger.mjs", import.meta.url);',
  });
  execFileSync(process.execPath, ["--import", "./hook.mjs", BIN, ...call.split(" ")], { cwd: folder });
  const files = read(folder, "loaded").match(/^file:.*/gm);
  const code = files.map((url) => url + readFileSync(new URL(url), "utf8")).join("\n");
  expect(code).toContain(needed);
  expect(needless.exec(code)?.[0]).toBeUndefined();
});
