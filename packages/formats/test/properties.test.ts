import { StoryseamError, type Transcript } from "@storyseam/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  describeFile,
  playerChapters,
  readId3Chapters,
  readReference,
  readTranscript,
  STORY_FORMATS,
  type StoryFormat,
  writeId3Chapters,
  writeStories,
  writeTextGrid,
  writeWebVtt,
} from "../src/index.ts";
import { fullClock } from "../src/syntax/clock.ts";
import { escapeMarkup } from "../src/syntax/markup.ts";
import { AWKWARD_TITLES, rowsOf, segmentationOf, TDT_BOUNDARIES, TRANSCRIPTS, utf8 } from "./samples.ts";

const SEEDED = { seed: 7, numRuns: 150 };

const phrase = fc
  .array(fc.constantFrom(...AWKWARD_TITLES, "rain", "é", "𠀀", "12:30", "NOTE", "[CHAPTER]", "done."), {
    minLength: 1,
    maxLength: 2,
  })
  .map((parts) => parts.join(" "));

const segmentations = fc
  .array(fc.tuple(fc.integer({ min: 11_000, max: 9_000_000 }), phrase), { minLength: 3, maxLength: 12 })
  .map((stories) => {
    const startOf = (at: number) => stories.slice(0, at).reduce((sum, [ms]) => sum + ms, 0) / 1000;
    return segmentationOf(
      stories.map(([, title], at) => [startOf(at), title]),
      startOf(stories.length),
    );
  });

/** The least and the most by which a format's times come before the speech. */
const LEADS: Record<Exclude<StoryFormat, "table">, [number, number]> = {
  json: [0, 0],
  csv: [0, 0],
  audacity: [0, 0],
  textgrid: [0, 0],
  markdown: [0, 1],
  youtube: [0.25, 1.25],
  podcast: [0.25, 0.25],
  podlove: [0.25, 0.25],
  webvtt: [0.25, 0.25],
  ffmetadata: [0.25, 0.25],
  cue: [0.24, 0.26],
};

describe("stories", () => {
  test.each(Object.entries(LEADS))("survive %s", (format, [least, most]) => {
    fc.assert(
      fc.property(segmentations, (segmentation) => {
        const { boundaries, titles } = readReference(utf8(writeStories(segmentation, format as StoryFormat)));
        expect(titles).toEqual(
          segmentation.stories.map(({ title }) => (format === "cue" ? title.replaceAll('"', "'") : title)),
        );
        segmentation.stories.slice(1).forEach(({ start }, at) => {
          expect(Number(start) - boundaries[at]).toBeGreaterThan(least - 1e-6);
          expect(Number(start) - boundaries[at]).toBeLessThan(most + 1e-6);
        });
      }),
      SEEDED,
    );
  });

  test.each(STORY_FORMATS)("in $name are never taken for a transcript", ({ name }) => {
    fc.assert(
      fc.property(segmentations, (segmentation) => {
        const bytes = utf8(writeStories(segmentation, name));
        expect(["chapters", "result"]).toContain(describeFile(bytes).kind);
        expect(() => readTranscript(bytes)).toThrow("not a transcript");
      }),
      SEEDED,
    );
  });

  test("survive ID3", () => {
    fc.assert(
      fc.property(segmentations.map(playerChapters), (chapters) => {
        expect(readId3Chapters(writeId3Chapters(new Uint8Array(), chapters))).toEqual(chapters);
      }),
      SEEDED,
    );
  });
});

describe("cues", () => {
  type Span = { start: number; end: number; text: string };
  const spansOf = (texts: fc.Arbitrary<string>) =>
    fc
      .array(texts, { minLength: 2, maxLength: 9 })
      .map((all) => all.map((text, at) => ({ start: at * 61.25 + 2, end: at * 61.25 + 4, text })));
  const word = fc.constantFrom("rain", "新闻", "R&D", "it's", "1999", "é");
  const lines = (cues: Span[], line: (cue: Span) => string) => cues.map(line).join("\n");
  const lrcStamp = (seconds: number) => `[${fullClock(seconds).slice(3)}]`;

  test.each<[string, fc.Arbitrary<string>, (cues: Span[]) => string]>([
    ["WebVTT", phrase, writeWebVtt],
    ["TextGrid", phrase, (intervals) => writeTextGrid([{ name: "host", intervals }], { duration: 999 })],
    ["Whisper JSON", phrase, (segments) => JSON.stringify({ segments })],
    [
      "Whisper TSV",
      phrase,
      (cues) => `start\tend\ttext\n${lines(cues, (c) => `${c.start * 1000}\t${c.end * 1000}\t${c.text}`)}`,
    ],
    [
      "Podcasting 2.0",
      phrase,
      (cues) =>
        JSON.stringify({ segments: cues.map((c) => ({ startTime: c.start, endTime: c.end, body: c.text })) }),
    ],
    [
      "FunASR",
      phrase,
      (cues) =>
        JSON.stringify({
          sentence_info: cues.map((c) => ({ ...c, start: c.start * 1000, end: c.end * 1000 })),
        }),
    ],
    [
      "Transcriber",
      phrase,
      (cues) =>
        `<Trans>${lines(cues, (c) => `<Turn startTime="${c.start}" endTime="${c.end}">${escapeMarkup(c.text)}</Turn>`)}</Trans>`,
    ],
    ["LRC", word, (cues) => lines(cues, (c) => `${lrcStamp(c.start)}${c.text}\n${lrcStamp(c.end)}`)],
    ["CTM", word, (cues) => lines(cues, (c) => `show 1 ${c.start} 2.0 ${c.text}`)],
    [
      "TDT",
      word,
      (cues) =>
        `<DOCSET>\n${lines(cues, (c) => `<W Bsec=${c.start} Dur=2> ${c.text}\n<X Bsec=${c.end} Dur=1>`)}`,
    ],
  ])("survive %s", (_, texts, write) => {
    fc.assert(
      fc.property(spansOf(texts), (cues) => {
        expect(rowsOf(write(cues))).toEqual(cues.map(({ start, end, text }) => [start, end, text]));
      }),
      SEEDED,
    );
  });
});

describe("damaged files give a sound result or one line of our own", () => {
  const stories = segmentationOf(
    AWKWARD_TITLES.map((title, at) => [at * 60, title]),
    400,
  );
  const files: [string, Uint8Array][] = [
    ...Object.entries({
      ...TRANSCRIPTS,
      tdtTable: TDT_BOUNDARIES,
      stamped: "[00:00:01] A: Rain.\nB (00:09):\nRoads.",
    }).map(([name, text]): [string, Uint8Array] => [name, utf8(text)]),
    ...STORY_FORMATS.map(({ name }): [string, Uint8Array] => [
      `${name} export`,
      utf8(writeStories(stories, name)),
    ]),
    ["ID3", writeId3Chapters(new Uint8Array(), playerChapters(stories))],
  ];
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...utf8('019-e.,:"<>[]{}\\\n\t ')));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.array(byte, { maxLength: 3 })), {
    minLength: 1,
    maxLength: 4,
  });

  function expectSound(transcript: Transcript): void {
    if (transcript.kind === "untimed") return;
    transcript.cues.forEach((cue, at) => {
      expect(cue.start).toBeGreaterThanOrEqual(transcript.cues[at - 1]?.start ?? 0);
      for (const { start, end, text } of [cue, ...(cue.words ?? [])]) {
        expect(start >= 0 && end >= start && Number.isFinite(end)).toBe(true);
        expect(text).toMatch(/[\p{L}\p{N}]/u);
      }
    });
  }

  function attempt<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof StoryseamError) || error.message.includes("\n")) throw error;
      return undefined;
    }
  }

  test.each(files)("%s", (_, original) => {
    fc.assert(
      fc.property(edits, (changes) => {
        const damaged = [...original];
        for (const [at, removed, added] of changes) damaged.splice(at % original.length, removed, ...added);
        const bytes = Uint8Array.from(damaged);
        const transcript = attempt(() => readTranscript(bytes));
        if (transcript) expectSound(transcript);
        const boundaries = attempt(() => readReference(bytes))?.boundaries ?? [];
        expect(boundaries).toEqual(boundaries.filter(Number.isFinite).sort((a, b) => a - b));
        attempt(() => readId3Chapters(bytes));
        attempt(() => writeId3Chapters(bytes, []));
      }),
      { ...SEEDED, numRuns: 300 },
    );
  });
});
