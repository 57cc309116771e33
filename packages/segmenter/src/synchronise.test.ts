import { seededRandom } from "@storyseam/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse, chooseStories, snapToSpeech } from "./index.ts";
import { prepareTranscript } from "./synchronise.ts";
import { SUBJECTS, untimed } from "./test-recordings.ts";

/** Sentences said at an uneven pace, each with a breath in the middle that the text does not show. */
function speak(sentenceCount: number, seed = 1) {
  const random = seededRandom(seed);
  const sentences = SUBJECTS.flat();
  const [cues, speech] = [[], []];
  let time = 3;
  while (cues.length < sentenceCount) {
    const text = sentences[Math.floor(random() * sentences.length)];
    const [start, end] = [time, time + (text.length / 15) * (0.9 + 0.2 * random()) + 0.2];
    const breath = start + (end - start) * (0.3 + 0.4 * random());
    cues.push({ start, end, text });
    speech.push({ start, end: breath }, { start: breath + 0.2, end });
    time = end + 0.4 + random();
  }
  return { cues, heard: { seconds: time, speech } };
}

const shifted = (cues, rate, offset) => ({
  kind: "timed",
  cues: cues.map(({ start, end, text }) => ({
    start: rate * start + offset,
    end: rate * end + offset,
    text,
  })),
});
const worstError = (times, cues) => Math.max(...cues.map(({ start }, at) => Math.abs(times[at] - start)));
const sentenceStarts = ({ times, tokens }) => Array.from(tokens.textStarts, (token) => times.starts[token]);

describe("subtitles beside audio", () => {
  test.each([
    [60, 1, 2, "was 2.0 s late"],
    [60, 1, -2.5, "was 2.5 s early"],
    [60, 1, 60, "was 60.0 s late"],
    [60, 25 / 23.976, 0, "drifted from"],
    [700, 23.976 / 25, 12, "drifted from 11.9 s late"],
    [700, 1.001, 0, "drifted from"],
  ])("%i cues at rate %f and offset %f are realigned", async (count, rate, offset, note) => {
    const { cues, heard } = speak(count);
    const { wording, notes } = await prepareTranscript(shifted(cues, rate, offset), heard);
    expect(notes).toEqual([expect.stringContaining(note)]);
    expect(worstError(sentenceStarts(wording), cues)).toBeLessThan(0.3);
  });

  test("those that fit are never moved, even with a lead or in whole seconds", async () => {
    const check = async (count, seed, lead, isRounded) => {
      const { cues, heard } = speak(count, seed);
      const given = shifted(cues, 1, -lead);
      if (isRounded)
        for (const cue of given.cues) [cue.start, cue.end] = [cue.start, cue.end].map(Math.floor);
      expect(await prepareTranscript(given, heard)).toMatchObject({ notes: [], cues: given.cues });
    };
    const inputs = [fc.integer({ min: 1, max: 80 }), fc.nat(), fc.constantFrom(0, 0.3), fc.boolean()];
    await fc.assert(fc.asyncProperty(...inputs, check), { seed: 1, numRuns: 40 });
  });

  test("another recording's are not moved to fit, and are refused if far too long", async () => {
    const { heard } = speak(60);
    expect((await prepareTranscript(shifted(speak(60, 2).cues, 1, 0), heard)).notes).toEqual([]);
    await expect(prepareTranscript(shifted(speak(120, 2).cues, 1, 0), heard)).rejects.toThrow("far past");
  });
});

describe("untimed text beside audio", () => {
  test.each([5, 60, 700])("%i sentences find their pauses", async (count) => {
    const { cues, heard } = speak(count);
    const { wording, notes } = await prepareTranscript(
      untimed(cues.map(({ text }) => text)).transcript,
      heard,
    );
    expect(notes).toEqual([expect.stringContaining("aligned roughly")]);
    expect(worstError(sentenceStarts(wording), cues)).toBeLessThan(0.01);
  });

  test("without punctuation, the words are shared out in order over the speech", async () => {
    const { cues, heard } = speak(30);
    const text = cues.map((cue) => cue.text.replace(".", "")).join(" ");
    const { starts, ends } = (await prepareTranscript(untimed([text]).transcript, heard)).wording.times;
    expect([...starts]).toEqual([...new Set(starts)].sort((a, b) => a - b));
    expect(starts[0]).toBe(3);
    expect(ends.at(-1)).toBeCloseTo(cues.at(-1).end);
  });

  test("text of the wrong length is refused", async () => {
    const { transcript } = untimed(SUBJECTS[0]);
    for (const heard of [speak(60).heard, speak(1).heard, { seconds: 9, speech: [] }])
      await expect(prepareTranscript(transcript, heard)).rejects.toThrow(
        /takes about \d+ s to say.*times are needed/,
      );
  });
});

test("a title on top and blank lines change only the line numbers", async () => {
  const sentences = SUBJECTS.flat();
  const storiesOf = async (lines) =>
    chooseStories(await analyse({ transcript: { kind: "untimed", lines } }), { count: 3 }).stories;
  const plain = await storiesOf(sentences.map((text, line) => ({ text, line })));
  const spaced = sentences.map((text, at) => ({ text, line: 2 + 2 * at }));
  expect(await storiesOf([{ text: "Island news, 4 May", line: 0 }, ...spaced])).toEqual(
    plain.map((story) => ({ ...story, line: story.line && 2 + 2 * story.line })),
  );
});

test("marks snap to the nearest start of speech, and the recording's start stays", () => {
  const words = [
    { start: 1, end: 1.5, text: "one" },
    { start: 1.55, end: 2, text: "two" },
    { start: 4, end: 5, text: "three" },
  ];
  const transcript = { kind: "timed", cues: [{ start: 1, end: 5, text: "one two three", words }] };
  expect(snapToSpeech({ transcript }, [0, 1.6, 2.6, 9])).toEqual([0, 1, 4, 4]);
  expect(() => snapToSpeech(untimed(["one"]), [1])).toThrow("needs audio, or a transcript with times");
});
