import fc from "fast-check";
import { expect, test } from "vitest";
import { learnToneStatistics, normaliseBySpeaker, normaliseByTone, resetAcross } from "./index.ts";
import { medianFilter } from "./median.ts";
import { findRegions } from "./regions.ts";
import { measureWords, relativeToMean } from "./word-prosody.ts";

const NONE = Number.NaN;
const floats = (...values) => Float32Array.from(values);
const near = (...values) => values.map((value) => (Number.isNaN(value) ? value : expect.closeTo(value, 4)));

/** Frames from runs of [count, hertz, periodicity]. */
function framesOf(...runs) {
  const field = (at) => Float32Array.from(runs.flatMap((run) => Array(run[0]).fill(run[at] ?? 1)));
  return { f0Hz: field(1), periodicity: field(2), intensityDb: field(1).fill(60) };
}

test("a region is the nearest confident stretch of speech, not music, creak or a blip", () => {
  const [music, creak, blip] = [
    [50, 440],
    [10, 70, 0.4],
    [2, 300],
  ];
  const frames = framesOf([10, 100], [20, 200], creak, music, blip, [8, NONE], [40, 150]);
  const speech = [
    { start: 0, end: 0.4 },
    { start: 0.9, end: 1.4 },
  ];
  const pauses = [
    { start: 0.5, end: 0.8 },
    { start: 1.4, end: 2 },
  ];
  const [first, last] = findRegions(frames, speech, pauses);
  expect(first).toEqual({
    before: { start: 0.1, end: 0.3, f0Hz: 200 },
    after: { start: 1, end: 1.25, f0Hz: 150 },
  });
  expect(last.after.f0Hz).toBeNaN();
});

test("equation 2 gives each speaker's z-scores, whatever the voice's height and range", () => {
  const property = fc.property(
    fc.integer({ min: 60, max: 300 }),
    fc.integer({ min: 1, max: 40 }),
    (mean, step) => {
      const f0Hz = {
        before: floats(90, 90, mean - step, mean - step),
        after: floats(110, 110, mean + step, mean + step),
      };
      const pitch = normaliseBySpeaker(f0Hz, { before: [0, 0, 1, 1], after: [0, 0, 1, 1] });
      expect([...resetAcross(pitch)]).toEqual(near(...Array(4).fill(Math.sqrt(3))));
    },
  );
  fc.assert(property, { seed: 1 });
});

test("equation 4 takes out each tone's level, and leaves a neutral or unmet tone missing", () => {
  const taught = {
    pitch: { before: floats(1, 2, 3, 4, 5), after: floats(-2, -4, -6, -8, -10) },
    tones: { before: [1, 1, 1, 1, 1], after: [3, 3, 3, 3, 3] },
  };
  const statistics = learnToneStatistics([taught]);
  expect(statistics).toEqual([
    { mean: 3, deviation: Math.sqrt(2.5) },
    null,
    { mean: -6, deviation: Math.sqrt(10) },
    null,
  ]);
  const met = {
    pitch: { before: floats(3, 3, 3), after: floats(4, 4, 4) },
    tones: { before: [1, 0, 2], after: [3, 3, 3] },
  };
  expect([...resetAcross(normaliseByTone(met, statistics))]).toEqual(near(Math.sqrt(10), NONE, NONE));
});

test("the median filter agrees with sorting each window", () => {
  const tracks = fc.array(fc.oneof(fc.integer({ min: 0, max: 500 }), fc.constant(NONE)));
  const property = fc.property(tracks, (track) => {
    const expected = track.map((centre, at) => {
      const window = track
        .slice(Math.max(0, at - 2), at + 3)
        .filter((value) => value >= 0)
        .sort((a, b) => a - b);
      const middle = (window.length - 1) / 2;
      return centre >= 0 ? (window[Math.floor(middle)] + window[Math.ceil(middle)]) / 2 : NONE;
    });
    expect([...medianFilter(floats(...track))]).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("a word's pitch ignores a doubling, and is relative to its group's mean", () => {
  const frames = framesOf([9, 100], [2, 200], [9, 100], [10, NONE], [10, 300]);
  const { f0Hz } = measureWords(frames, [
    { start: 0, end: 0.2 },
    { start: 0.2, end: 0.3 },
    { start: 0.3, end: 0.4 },
  ]);
  expect([...f0Hz]).toEqual([100, NONE, 300]);
  expect([...relativeToMean(f0Hz, [0, 0, 0])]).toEqual([-0.5, NONE, 0.5]);
  expect([...relativeToMean(f0Hz, [0, 0, 1])]).toEqual([0, NONE, 0]);
});
