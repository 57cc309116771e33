import { symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../testing/folders.ts";
import { silence, wavFile } from "../../../../testing/signals.ts";
import { readCorpus } from "../learning/corpus.ts";
import { findRecordings } from "./pairing.ts";
import { openRecording } from "./read.ts";

const AUDIO = wavFile(silence(1));
const SRT = "1\n00:00:00,000 --> 00:00:01,000\nRain is due.\n";
const WORDS = JSON.stringify({
  words: ["Rain", "is", "due."].map((word, at) => ({ word, start: at / 4, end: (at + 1) / 4 })),
});
const NOTES = "00:00 Rain\n01:00 Roads\n02:00 Sport\n";
const RESULT = JSON.stringify({
  version: 1,
  language: "en",
  duration: 1,
  stories: [{ start: 0, end: 1, title: "", confidence: 1 }],
});

async function paired(folder: string) {
  const recordings = await findRecordings(folder);
  const names = ({ audio = [], transcripts, references }) =>
    [audio, transcripts, references].flat().map((path) => basename(path));
  return Object.fromEntries(recordings.map((files) => [files.name, names(files)]));
}

test("files pair by stem within a folder, whatever their extensions say", async () => {
  const folder = scratchFolder({
    "a.dat": AUDIO,
    "a.WAV": SRT,
    "b.v2.wav": AUDIO,
    "b.v2.wav.srt": SRT,
    "week/a.txt": "Words.",
  });
  symlinkSync(folder, join(folder, "week/loop"));
  expect(await paired(folder)).toEqual({
    a: ["a.dat", "a.WAV"],
    "b.v2": ["b.v2.wav", "b.v2.wav.srt"],
    "week/a": ["a.txt"],
  });
});

test("no two recordings have one name", async () => {
  const folder = scratchFolder({ "a.wav": AUDIO, "a.mp3": AUDIO, "a.wav.mp3": AUDIO, "a.srt": SRT });
  expect(await paired(folder)).toEqual({
    "a.wav": ["a.wav", "a.srt"],
    "a.mp3": ["a.mp3", "a.srt"],
    "a.wav.mp3": ["a.wav.mp3"],
  });
});

test("names that differ only in case are kept apart too, as some disks would merge them", async () => {
  const folder = scratchFolder({ "A.mp3": AUDIO, "a.wav": AUDIO });
  expect(Object.keys(await paired(folder))).toEqual(["A.mp3", "a.wav"]);
});

test("references, results and chapters are no transcripts, and stray files no recordings", async () => {
  const folder = scratchFolder({
    "a.wav": AUDIO,
    "a.txt": NOTES,
    "a.ref.json": "{}",
    "a.json": RESULT,
    "a.stories.json": "{",
    "a.edits.json": "{}",
    "README.md": "Our archive.",
    "fetch.py": "print(1)",
    "cover.jpg": new Uint8Array([0xff, 0xd8, 0, 0]),
    "feed.json": '{"items": []}',
    "._a.wav": "",
  });
  expect(await paired(folder)).toEqual({ a: ["a.wav", "a.edits.json", "a.ref.json", "a.txt"] });
});

test("text that is named like paperwork is still the transcript of audio with its stem", async () => {
  const folder = scratchFolder({ "notice.wav": AUDIO, "notice.txt": "Schools are shut." });
  expect(await paired(folder)).toEqual({ notice: ["notice.wav", "notice.txt"] });
});

test("a broken file that is named as a recording is one, so that it can be reported", async () => {
  expect(await paired(scratchFolder({ "a.mp3": "", "b.srt": "", "c.wav": "not found" }))).toEqual({
    a: ["a.mp3"],
    b: ["b.srt"],
    c: ["c.wav"],
  });
});

test("audio takes the transcript with the finest times, and tells of one that is broken", async () => {
  const folder = scratchFolder({
    "a.wav": AUDIO,
    "a.srt": SRT,
    "a.text": WORDS,
    "a.txt": "Rain is due.",
    "a.vtt": "",
    "b.srt": "",
  });
  const notes: string[] = [];
  const { text } = await openRecording(join(folder, "a.wav"), { onNote: (note) => notes.push(note) });
  expect(text?.path).toBe(join(folder, "a.text"));
  expect(notes).toEqual([
    expect.stringContaining("a.vtt: the file is empty"),
    expect.stringContaining("a.text"),
  ]);
});

test("a corpus takes .ref.json before chapter files, and names what has neither", async () => {
  const reference = JSON.stringify({ unit: "second", boundaries: [0.5] });
  const folder = scratchFolder({
    "a.wav": AUDIO,
    "a.ref.json": reference,
    "a.md": NOTES,
    "b.srt": SRT,
    "b.txt": NOTES,
    "c.wav": AUDIO,
  });
  const notes: string[] = [];
  const corpus = await readCorpus(folder, { onNote: (note) => notes.push(note) });
  expect(corpus.map(({ name, audio, reference }) => [name, audio?.seconds, reference.boundaries])).toEqual([
    ["a", 1, [0.5]],
    ["b", undefined, [60, 120]],
  ]);
  expect(notes).toEqual([expect.stringMatching(/no reference: c$/)]);
});

test("subtitles with a language in their name are pointed out, for a file and for a folder", async () => {
  const folder = scratchFolder({
    "a.wav": AUDIO,
    "a.zh-Hans.srt": SRT,
    "b.wav": AUDIO,
    "b.srt": SRT,
    "b.en.srt": SRT,
  });
  const notes = [];
  const options = { onNote: (note) => notes.push(note) };
  expect((await openRecording(join(folder, "a.wav"), options)).text).toBeUndefined();
  await findRecordings(folder, options);
  expect(notes).toEqual(Array(2).fill(expect.stringMatching(/out of the name: [^,]*a\.zh-Hans\.srt$/)));
});

test.runIf(process.platform === "linux")("a name in a legacy encoding is refused as that", async () => {
  const folder = scratchFolder();
  writeFileSync(
    Buffer.concat([Buffer.from(`${folder}/`), Buffer.from("\xd0\xc2\xce\xc5.wav", "latin1")]),
    AUDIO,
  );
  const [{ audio }] = await findRecordings(folder);
  await expect(openRecording(audio, {})).rejects.toThrow("the name is not UTF-8");
});
