import type { Segmentation } from "@storyseam/core";
import { expect, test } from "vitest";
import { LONG_PROGRAMME, segmentationOf, TRANSCRIPTS, utf8 } from "../../test/samples.ts";
import { readReference } from "../references/read.ts";
import { readTranscript } from "../transcripts/read.ts";
import { formatForExtension } from "./formats.ts";
import { writeStories } from "./write.ts";

const BULLETIN = segmentationOf(
  [
    [0, "港口通航"],
    [41.2, "=1+1"],
    [3700, 'R&D "q"'],
  ],
  3800,
);
const UNTIMED: Segmentation = {
  ...BULLETIN,
  duration: null,
  stories: [0, 11].map((line) => ({
    start: null,
    end: null,
    line,
    title: "a\x1b[2J\n\u202eb",
    confidence: 1,
  })),
};

test("the table lines up", () => {
  expect(writeStories(BULLETIN, "table").split("\n")).toEqual([
    "#    Start   Length  Confidence  Title",
    "1    00:00    00:41        1.00  港口通航",
    "2    00:41  1:00:59        0.75  =1+1",
    '3  1:01:40    01:40        0.75  R&D "q"',
    "",
  ]);
});

test("the table counts lines from 1, and passes no control character to the terminal", () => {
  expect(writeStories(UNTIMED, "table").split("\n")[2]).toBe("2    12        1.00  a [2J b");
});

test.each([
  ["youtube", '00:00 港口通航\n00:40 =1+1\n1:01:39 R&D "q"\n'],
  ["podcast", '"version": "1.2.0"'],
  ["podcast", '"startTime": 40.95,\n      "endTime": 3699.75'],
  ["podlove", '<psc:chapter start="01:01:39.750" title="R&amp;D &quot;q&quot;"/>'],
  ["cue", "  TRACK 03 AUDIO\n    TITLE \"R&D 'q'\"\n    INDEX 01 61:39:56\n"],
  ["cue", 'FILE "news.mp3" MP3\n'],
  ["audacity", "41.200000\t3700.000000\t=1+1\n"],
  ["csv", "\ufeffstory,start,end,confidence,title\r\n"],
  ["csv", '2,41.200,3700.000,0.750,"\'=1+1"\r\n'],
] as const)("%s holds %j", (format, expected) => {
  expect(writeStories(BULLETIN, format, { audioName: "news.mp3" })).toContain(expected);
});

test("sub-topics are shown under their story", () => {
  const story = (start, end, title) => ({ start, end, title, confidence: 1 });
  const stories = [
    { ...story(0, 20, "Weather"), stories: [story(0, 10, "Rain"), story(10, 20, "Wind")] },
    story(20, 30, "Roads"),
  ];
  const nested = { version: 1, language: "en", duration: 30, stories };
  const cues = ["Wet.", "Gusts.", "Queues."].map((text, at) => ({ start: 10 * at, end: 10 * at + 9, text }));
  expect(writeStories(nested, "table")).toContain("1.2  00:10   00:10        1.00    Wind\n  2  00:20");
  expect(writeStories(nested, "markdown", { transcript: { kind: "timed", cues } })).toContain(
    "## 00:00 Weather\n\n### 00:00 Rain\n\nWet.\n\n### 00:10 Wind\n\nGusts.\n\n## 00:20 Roads\n\nQueues.",
  );
});

test("Markdown puts the transcript under the headings", () => {
  const stories = segmentationOf(
    [
      [0, "<b>Rain"],
      [3, ""],
    ],
    4,
  );
  const transcript = readTranscript(utf8(TRANSCRIPTS.srt));
  expect(writeStories(stories, "markdown", { transcript })).toBe(
    "<!-- storyseam stories -->\n\n## 00:00 \\<b\\>Rain\n\nRain fell.\n\n## 00:03 Chapter 2\n\nRoads shut.\n",
  );
});

test("a CSV of untimed stories reads back as lines", () => {
  expect(readReference(utf8(writeStories(UNTIMED, "csv")))).toMatchObject({ unit: "line", boundaries: [11] });
});

test.each([
  [
    "youtube",
    segmentationOf(
      [
        [0, "a"],
        [60, "b"],
      ],
      99,
    ),
    "at least 3 chapters",
  ],
  [
    "youtube",
    segmentationOf(
      [
        [0, "a"],
        [10.1, "b"],
        [60, "c"],
      ],
      99,
    ),
    "chapter 1 is shorter",
  ],
  ["cue", LONG_PROGRAMME, "at most 99 tracks"],
  ["podcast", UNTIMED, "chapters need times"],
] as const)("%s says which rule is broken (%#)", (format, stories, message) => {
  expect(() => writeStories(stories, format)).toThrow(message);
});

test.each([
  ["a.JSON", "json"],
  ["a.chapters.json", "podcast"],
  ["out/chapters.json", "podcast"],
  ["a.labels.txt", "audacity"],
  ["a.txt", "youtube"],
  ["a.textgrid", "textgrid"],
  ["a.mp3", undefined],
])("%s asks for %s", (name, format) => {
  expect(formatForExtension(name)).toBe(format);
});
