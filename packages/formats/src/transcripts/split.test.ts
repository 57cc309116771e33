import type { Segmentation } from "@storyseam/core";
import { expect, test } from "vitest";
import { segmentationOf, TRANSCRIPTS, utf8 } from "../../test/samples.ts";
import { readTranscript } from "./read.ts";
import { splitTranscript } from "./split.ts";
import { spokenItems, writeWebVtt } from "./write.ts";

const textOf = (part) =>
  spokenItems(part)
    .map(({ text, speaker }) => `${speaker ? `${speaker}: ` : ""}${text}\n`)
    .join("");

const split = (text: string, stories: Segmentation) => splitTranscript(readTranscript(utf8(text)), stories);
const cutAt = (seconds: number) =>
  segmentationOf(
    [
      [0, ""],
      [seconds, ""],
    ],
    60,
  );

test("a cue is cut between its timed words, and times count from each story's start", () => {
  expect(split(TRANSCRIPTS.whisper, cutAt(1.5)).map((part) => writeWebVtt(part.cues))).toEqual([
    "WEBVTT\n\n00:00:01.000 --> 00:00:01.500\nRain\n",
    "WEBVTT\n\n00:00:00.000 --> 00:00:00.500\nfell.\n\n00:00:01.500 --> 00:00:02.500\nRoads shut.\n",
  ]);
});

test("a long turn without word times is cut at the nearest sentence", () => {
  const parts = split("WEBVTT\n\n00:00.000 --> 00:30.000\n<v Host>雨停了。“路通了。”船开了。", cutAt(19));
  expect(parts.map(textOf)).toEqual(["Host: 雨停了。“路通了。”\n", "Host: 船开了。\n"]);
});

test("untimed text is cut at lines and columns", () => {
  const story = { start: null, end: null, title: "", confidence: 1 };
  const stories = [
    { ...story, line: 0 },
    { ...story, line: 0, column: 5 },
    { ...story, line: 3 },
  ];
  const parts = split("One. Two.\nThree.\n\nFour.", { version: 1, language: "en", duration: null, stories });
  expect(parts.map(textOf)).toEqual(["One.\n", "Two.\nThree.\n", "Four.\n"]);
});

test("timed stories cannot split untimed text", () => {
  expect(() => split("One.", cutAt(5))).toThrow("both have times");
});
