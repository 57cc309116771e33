import { measureFrames } from "@storyseam/audio";
import type { LabelledRecording } from "@storyseam/core";
import { analyse, chooseStories, readModel, segment, train, writeModel } from "@storyseam/segmenter";
import { beforeAll, describe, expect, test } from "vitest";
import { mono } from "../../../testing/signals.ts";
import { tonalSpeech } from "../../../testing/tonal-speech.ts";
import { type PitchResetReport, reportHtml, runPitchReset, runWordProsody } from "./index.ts";

async function recordings(count, options?) {
  const all = [];
  for (let seed = 1; seed <= count; seed++) {
    const { samples, transcript, reference } = tonalSpeech(seed, options);
    all.push({ name: `<b>${seed}`, audio: await measureFrames(mono(samples)), transcript, reference });
  }
  return all;
}

const startsOf = ({ stories }) => stories.slice(1).map(({ start }) => start);
const near = (times) => times.map((time) => expect.closeTo(time, 1));
const tolerance = 0.2;

describe("where only a pitch reset marks a story", () => {
  let all: LabelledRecording[];
  let report: PitchResetReport;
  beforeAll(async () => {
    all = await recordings(9);
    report = await runPitchReset({ train: all }, { tolerance });
  });

  test("tone normalisation recovers the reset that raw pitch hides", () => {
    const [pause, raw, speaker, tone, , , both] = report.detectors.map(({ f1 }) => f1);
    expect(Math.min(tone, both)).toBeGreaterThan(0.9);
    expect(Math.max(raw, speaker)).toBeLessThan(0.3);
    expect(pause).toBeLessThan(0.3);
  });

  test("the tone pairs part as in the paper's Figures 3 and 4", () => {
    const margin = ({ pairs }) =>
      Math.min(...pairs.map(({ story }) => story.mean ?? Infinity)) -
      Math.max(...pairs.map(({ utterance }) => utterance.mean));
    expect(report.tonePairs.tone.pairs).toHaveLength(16);
    expect(margin(report.tonePairs.speaker)).toBeLessThan(0);
    expect(margin(report.tonePairs.tone)).toBeGreaterThan(1);
    expect(report.tree.rules.find(({ label }) => label === 1).text).toMatch(/reset\.tone > /);
  });

  test("each recording is scored once, by a detector that never saw it", () => {
    const names = all.map(({ name }) => name);
    expect(report.splits.flatMap((split) => split.test).sort()).toEqual(names);
    for (const split of report.splits) expect(Object.values(split).flat().sort()).toEqual(names);
  });

  test("the page is drawn from the JSON alone, and names stay text", () => {
    const page = reportHtml(JSON.parse(JSON.stringify(report)));
    expect(page).toBe(reportHtml(report));
    expect(page.match(/<svg/g)).toHaveLength(3);
    expect(page).toContain("&#60;b&#62;1");
    expect(page).not.toMatch(/NaN|undefined|<script|src=/);
  });

  test("a boundary with no pause is a miss", async () => {
    const [first, second, ...rest] = all;
    const boundaries = [first.transcript.cues[1].words[1].start, ...first.reference.boundaries];
    const scored = { ...first, reference: { unit: "second", boundaries } };
    const { corpus, detectors, protocol } = await runPitchReset(
      { train: rest, dev: [second], test: [scored] },
      { tolerance },
    );
    expect([protocol, corpus.boundariesWithoutPause]).toEqual(["test-set", 1]);
    expect(detectors[6]).toMatchObject({ referenceCount: 12, matchedCount: 11 });
  });

  test("a trained model survives its file, gives its own decisions, and obeys controls", async () => {
    const [unseen, ...rest] = all;
    const model = readModel(
      writeModel(await train([{ name: "a", recordings: rest }], { recipe: "pitch-reset" })),
    );
    const analysis = await analyse(unseen, { model });
    expect(startsOf(chooseStories(analysis))).toEqual(near(unseen.reference.boundaries));
    expect(chooseStories(analysis, { count: 4 }).stories).toHaveLength(4);
    expect((await analyse({ audio: unseen.audio }, { model })).notes).toEqual([
      expect.stringMatching(/no Mandarin/),
    ]);
  });

  test("a program's own feature is learned from, and needed afterwards", async () => {
    const features = { fifth: (_, places) => places.map((_, row) => Number(row % 5 === 4)) };
    const [unseen, ...rest] = all.map((recording) => ({ ...recording, transcript: undefined }));
    const { detectors, withAddedFeatures, notes } = await runPitchReset(
      { train: rest },
      { features, tolerance },
    );
    expect([detectors.length, withAddedFeatures.f1, notes.length]).toEqual([7, 1, 1]);
    const model = await train([{ name: "a", recordings: rest }], { recipe: "pitch-reset", features });
    expect(startsOf(await segment(unseen, { model, features }))).toEqual(near(unseen.reference.boundaries));
    await expect(segment(unseen, { model })).rejects.toThrow(/needs features .*: fifth/);
  });
});

describe("where a long pause marks a story too", () => {
  let all: LabelledRecording[];
  beforeAll(async () => {
    all = await recordings(5, { utteranceCount: 40, storyPauseSeconds: 1.2 });
  });

  test("word-prosody leans on silence first, and final words are lower", async () => {
    const report = await runWordProsody({ train: all }, { tolerance });
    expect(
      report.classifiers.map(({ name, deployable, removals }) => [name, deployable.f1, removals[0].removed]),
    ).toEqual([
      ["prosody", 1, "silence"],
      ["text + silence", 1, "silence"],
      ["combined", 1, "silence"],
    ]);
    expect(report.corpus.sampleCount).toBe(2 * 35);
    expect(report.classifiers[2].accuracy).toBeGreaterThan(0.95);
    expect(report.textMeasures[3].alone.accuracy).toBeLessThan(0.7);
    const pitch = report.finality.find(({ measure }) => measure === "pitch.relative");
    expect(pitch.final).toBeLessThan(pitch.nonFinal);
    expect(pitch.test.p).toBeLessThan(0.01);
    expect(reportHtml(report).match(/<svg/g)).toHaveLength(3);
  });

  test.each(["c45", "boosting", "forest", "logistic"])("word-prosody segments with %s", async (learner) => {
    const [unseen, ...rest] = all;
    const model = await train([{ name: "a", recordings: rest }], { recipe: "word-prosody", learner });
    expect(model.classifier.kind).toBe(learner);
    expect(startsOf(await segment(unseen, { model }))).toEqual(unseen.reference.boundaries);
  });

  test.each([
    [/<b>1: there is no audio/, { audio: undefined }],
    [/<b>1: there is no transcript/, { transcript: undefined }],
    [/has no word times/, { transcript: { kind: "timed", cues: [{ start: 1, end: 2, text: "天" }] } }],
    [/too few boundaries/, { reference: { unit: "second", boundaries: [] } }],
  ])("a refusal says %s", async (message, change) => {
    await expect(runWordProsody({ train: all.map((one) => ({ ...one, ...change })) })).rejects.toThrow(
      message,
    );
  });

  test("two recordings are too few", async () => {
    await expect(runPitchReset({ train: all.slice(3) })).rejects.toThrow(/too few recordings/);
  });
});
