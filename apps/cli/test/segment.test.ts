import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fullClock } from "@storyseam/formats";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { silence, wavFile } from "../../../testing/signals.ts";
import { SECONDS, SRT, STARTS, TEXT, WAV } from "./bulletin.ts";
import { contentsOf, expectRefusal, outputOf, storyseam } from "./running.ts";

const read = (folder: string, file: string) => readFileSync(join(folder, file), "utf8");

test("audio is read with the transcript of its stem, unless that is turned off", () => {
  const folder = scratchFolder({ "a.wav": WAV, "a.srt": SRT });
  const both = storyseam(folder, "segment a.wav --count 3 --format json");
  expect(both.stderr).toContain("using the transcript a.srt");
  expect(JSON.parse(both.stdout)).toMatchObject({
    version: 1,
    language: "en",
    duration: expect.closeTo(SECONDS),
    stories: STARTS.map((start) => ({ start: expect.closeTo(start, 0) })),
  });
  const alone = storyseam(folder, "segment a.wav --no-transcript --no-cache --format json");
  expect([alone.stderr, JSON.parse(alone.stdout).language]).toEqual(["", "und"]);
  expect(outputOf(folder, "segment - --format json", { input: WAV })).toBe(alone.stdout);
});

test("untimed text has lines in place of times", () => {
  const { duration, stories } = JSON.parse(
    outputOf(".", "segment - --count 2 --format json", { input: TEXT }),
  );
  expect(duration).toBeNull();
  expect(stories).toMatchObject([{ start: null, end: null, line: 0 }, { line: expect.any(Number) }]);
});

test("untimed text beside audio is never silently ignored", () => {
  const { stderr } = storyseam(scratchFolder({ "a.wav": WAV, "a.txt": TEXT }), "segment a.wav");
  expect(stderr).toMatch(/a\.txt: .*(times|align)/);
});

test("Markdown puts late subtitles under the stories that they were realigned to", () => {
  const late = SRT.replace(/00:00:(\d\d\.\d+)/g, (_, seconds) => fullClock(Number(seconds) + 8));
  const folder = scratchFolder({ "a.wav": WAV, "a.srt": late });
  const { stdout, stderr } = storyseam(folder, "segment a.wav --count 3 --format markdown");
  expect(stderr).toContain("realigned");
  expect(stdout).toMatch(/by Friday\.\n\n## .*\n\nThe central bank/);
});

test("silence is one story, and audio that is cut short has a warning", () => {
  const { stdout, stderr } = storyseam(".", "segment - --format json", {
    input: wavFile(silence(40)).subarray(0, 640_044),
  });
  expect(stderr).toMatch(/^warning: standard input: the audio is cut short at 0:20/);
  expect(JSON.parse(stdout)).toMatchObject({
    stories: [{ start: 0, end: 20 }],
    warnings: [expect.stringContaining("0:20")],
  });
});

test("audio that is cut short keeps as much of its transcript as it reaches", () => {
  const folder = scratchFolder({ "a.wav": WAV.subarray(0, 44 + 32_000 * 35), "a.srt": SRT });
  const { language, stories, warnings } = JSON.parse(storyseam(folder, "segment a.wav --format json").stdout);
  expect([language, stories.length, warnings.length]).toEqual(["en", 2, 1]);
});

test("a transcript that runs far past its audio is refused", () => {
  const folder = scratchFolder({
    "a.wav": WAV,
    "long.srt": `${SRT}\n00:30:00,000 --> 00:30:03,000\nGood night.\n`,
  });
  expectRefusal(storyseam(folder, "segment a.wav --transcript long.srt"), 1, /long\.srt: /);
});

test("--out picks the format, and replaces only what it may", () => {
  const folder = scratchFolder({ "a.vtt": SRT, "a.cue": "mine" });
  expectRefusal(storyseam(folder, "segment a.vtt --out a.vtt --force"), 1, /a\.vtt: this is an input/);
  expectRefusal(storyseam(folder, "segment a.vtt --out a.cue"), 1, /a\.cue: the file exists/);
  expect(outputOf(folder, "segment a.vtt --out a.cue --force")).toBe("");
  expect(read(folder, "a.cue")).toContain("TRACK 01 AUDIO");
});

test("a batch mirrors subfolders, goes on past a bad file, and replaces only its own results", () => {
  const folder = scratchFolder({
    "in/README.md": "Our archive.",
    "in/bad.mp3": "",
    "in/taken.srt": SRT,
    "in/week 1/a.wav": WAV,
    "in/week 1/a.srt": SRT,
    "out/taken.stories.json": "mine",
  });
  const first = storyseam(folder, "segment in --out out --count 2");
  expect(first.status).toBe(1);
  expect(first.stderr).toContain("error: in/bad.mp3: the file is empty\n");
  expect(first.stderr).toMatch(/2 failed: in\/bad\.mp3, in\/taken\.srt\n$/);
  expect(Object.keys(contentsOf(folder, "out")).filter((name) => !name.includes(".storyseam"))).toEqual([
    "taken.stories.json",
    "week 1",
    "week 1/a.stories.json",
  ]);
  expect(read(folder, "out/taken.stories.json")).toBe("mine");

  outputOf(folder, ["segment", "in/week 1", "--out", "out/week 1", "--count", "3"]);
  expect(JSON.parse(read(folder, "out/week 1/a.stories.json")).stories).toHaveLength(3);
});
