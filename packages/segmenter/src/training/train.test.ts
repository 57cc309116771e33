import { measureFrames } from "@storyseam/audio";
import { seededRandom } from "@storyseam/core";
import { poolScores } from "@storyseam/evaluation";
import { describe, expect, test } from "vitest";
import { joined, mixed, mono, noise, phrase, silence } from "../../../../testing/signals.ts";
import { scorePhrases } from "../features/phrases.ts";
import { findSentences } from "../features/stages.ts";
import { bundledModel, readModel, scoreSegmentation, segment, train, writeModel } from "../index.ts";
import { SUBJECTS, untimed } from "../test-recordings.ts";
import { readWording } from "../wording.ts";
import { labelEvents } from "./labels.ts";

/** A show in which only a catchphrase marks a story, so that nothing but training can find them. */
function episode(seed, opening = (line) => (line === 0 ? "Ring the bell, " : "")) {
  const random = seededRandom(seed);
  const sentences = SUBJECTS.flat();
  const [texts, boundaries] = [[], []];
  for (let story = 0; story < 8; story++) {
    if (story > 0) boundaries.push(texts.length);
    for (let line = 0, count = 4 + 8 * random(); line < count; line++)
      texts.push(opening(line, count) + sentences[Math.floor(random() * sentences.length)]);
  }
  return { ...untimed(texts), name: `episode ${seed}`, reference: { unit: "line", boundaries } };
}
const show = (count) => [
  { name: "show", recordings: Array.from({ length: count }, (_, seed) => episode(seed)) },
];

/** Here a story takes both the catchphrase and a long pause, which the subtitles do not show. */
async function spokenEpisode(seed) {
  const random = seededRandom(seed);
  const [parts, cues, boundaries] = [[], [], []];
  for (let line = 0, start = 0; line < 40; line++) {
    const [rings, rests] = [random() < 0.5, random() < 0.5];
    const seconds = rests ? 1.5 : 2.5;
    const text = (rings ? "Ring the bell, " : "") + SUBJECTS.flat()[Math.floor(random() * 15)];
    if (rings && cues.at(-1)?.rests) boundaries.push(start);
    cues.push({ start, end: start + 3, text, rests });
    parts.push(phrase(seconds, 150), silence(3 - seconds));
    start += 3;
  }
  const audio = await measureFrames(mono(mixed(joined(...parts), noise(1, 0.0005))));
  return {
    name: `${seed}`,
    audio,
    transcript: { kind: "timed", cues },
    reference: { unit: "second", boundaries },
  };
}

async function f1Of(model, recordings = [1001, 1002, 1003].map((seed) => episode(seed)), tolerance = 0) {
  const scores = [];
  for (const recording of recordings)
    scores.push(scoreSegmentation(recording, await segment(recording, { model }), { tolerance }));
  return poolScores(scores).f1;
}

describe("training", () => {
  test.each(["boosting", "c45", "logistic"])("learns a show with %s, and saves it whole", async (learner) => {
    const model = await train(show(8), { learner });
    expect(model.parts.find(({ kind }) => kind === "expert").classifier.kind).toBe(learner);
    expect(writeModel(readModel(writeModel(model)))).toHaveLength(writeModel(model).length);
    expect(await f1Of(readModel(writeModel(model)))).toBeGreaterThan(0.9);
  });

  test("adds a network where there are boundaries enough", async () => {
    const model = readModel(writeModel(await train(show(80))));
    expect(model.parts.find(({ kind }) => kind === "expert").network.members).not.toHaveLength(0);
    expect(await f1Of(model)).toBeGreaterThan(0.9);
  });

  test("learns from audio and text together what neither tells alone", async () => {
    const recordings = [];
    for (let seed = 0; seed < 10; seed++) recordings.push(await spokenEpisode(seed));
    const model = readModel(writeModel(await train([{ name: "show", recordings: recordings.slice(2) }])));
    const f1By = (keep) => f1Of(model, recordings.slice(0, 2).map(keep), 1);
    expect(await f1By((recording) => recording)).toBeGreaterThan(0.95);
    expect(await f1By((recording) => ({ ...recording, audio: undefined }))).toBeLessThan(0.85);
    expect(await f1By((recording) => ({ ...recording, transcript: undefined }))).toBeLessThan(0.85);
  });

  test("learns the words that are said early and late in a story", async () => {
    const recordings = Array.from({ length: 8 }, (_, seed) =>
      episode(seed, (line, count) => (line < 2 ? "Morning, " : line >= count - 2 ? "Evening, " : "")),
    );
    const { phrases } = (await train([{ name: "show", recordings }])).parts.find(
      ({ kind }) => kind === "expert",
    );
    const sentences = findSentences(
      await readWording(untimed(["Morning", "Evening"]).transcript),
      Int32Array.of(0, 1),
    );
    const [early, late] = [phrases.early, phrases.late].map((weights) => scorePhrases(sentences, weights));
    expect(early[0]).toBeGreaterThan(early[1] + 1);
    expect(late[1]).toBeGreaterThan(late[0] + 1);
  });

  test("gives the same model for the same seed", async () => {
    expect(writeModel(await train(show(4), { seed: 5 }))).toBe(writeModel(await train(show(4), { seed: 5 })));
  });

  test("adapts the bundled model to a show from five episodes, or from one", async () => {
    const from = await bundledModel();
    const before = await f1Of(from);
    expect(before).toBeLessThan(0.7);
    expect(await f1Of(readModel(writeModel(await train(show(5), { from }))))).toBeGreaterThan(before + 0.25);
    expect(await f1Of(await train(show(1), { from }))).toBeGreaterThan(before);
  });

  test("names what is missing or mismatched", async () => {
    const one = episode(1);
    const trainOn = (reference) => train([{ name: "show", recordings: [{ ...one, reference }] }]);
    await expect(trainOn({ unit: "line", boundaries: [4] })).rejects.toThrow(/at least 3 boundaries/);
    await expect(trainOn({ unit: "second", boundaries: [1, 2, 3] })).rejects.toThrow(/episode 1: .* seconds/);
  });
});

test("loose marks share out the candidates between them, and leave unknown what is outside the span", () => {
  const places = [0, 10, 20, 30, 40, 50, 200, 300];
  const { events, known } = labelEvents(places, { unit: "second", boundaries: [12, 44], end: 250 }, true);
  expect(events.map(({ first, likelihoods }) => [first, likelihoods.length])).toEqual([
    [0, 3],
    [3, 3],
  ]);
  expect(events.map(({ likelihoods }) => likelihoods.indexOf(Math.max(...likelihoods)))).toEqual([1, 1]);
  expect([...known]).toEqual([1, 1, 1, 1, 1, 1, 1, 0]);
});
