import { expect, test } from "vitest";
import { poolScores, scoreRecording } from "./index.ts";

const timed = (reference, found, options = {}) =>
  scoreRecording({ unit: "second", ...reference }, found, {
    tolerance: 2,
    extent: { seconds: 120 },
    ...options,
  });

test("windows of half the mean story move a second at a time", () => {
  // 100 windows of 20 s. The first boundary is 1 s off, which spoils 2; the second is 10 s off, which spoils 20.
  expect(timed({ boundaries: [40, 80] }, [41.2, 90])).toMatchObject({
    f1: 0.5,
    pk: 0.22,
    windowDiff: 0.22,
    boundaryWindows: 30,
    missedWindows: 11,
  });
});

test("the start of a recording is no boundary", () => {
  expect(timed({ boundaries: [40] }, [0, 40])).toMatchObject({ foundCount: 1, f1: 1, pk: 0 });
});

test.each([
  [5, 0],
  [11, 0],
  [11.1, 1],
  [58.9, 1],
  [59, 0],
  [61, 0],
  [61.1, 1],
  [99.9, 1],
  [100, 0],
])("labelled from 10 to 100 s with 60 s uncertain, a mark at %d s counts %i times", (place, foundCount) => {
  const reference = { boundaries: [40], start: 10, end: 100, uncertain: [60] };
  expect(timed(reference, [place]).foundCount).toBe(foundCount);
});

test("windows and skipped spans keep to the labelled span", () => {
  const reference = { boundaries: [60], start: 20, end: 100 };
  expect(timed(reference, [])).toMatchObject({ pk: 20 / 60, storyWindows: 50 });
  expect(timed({ ...reference, skipped: [{ start: 60, end: 100 }] }, []).storyWindows).toBe(25);
});

test.each([
  ["en", 50],
  ["zh", 75],
])("in untimed %s, boundaries are lines and windows move by words or characters", (language, window) => {
  const extent = { lineLengths: [100, 0, 100, 10, 190], language };
  expect(scoreRecording({ unit: "line", boundaries: [3] }, [4], { tolerance: 0, extent })).toMatchObject({
    f1: 0,
    pk: 20 / 300,
    boundaryWindows: window,
    missedWindows: 10,
    boundarySimilarity: 0.5,
  });
});

test("refuses a reference in the other unit", () => {
  expect(() => timed({ unit: "line", boundaries: [] }, [])).toThrow("counts lines");
  const extent = { lineLengths: [3], language: "en" };
  expect(() => timed({ boundaries: [] }, [], { extent })).toThrow("counts seconds");
});

test("an empty recording has finite scores", () => {
  const scores = timed({ boundaries: [] }, [], { extent: { seconds: 0 } });
  expect(Object.values(scores).filter((value) => !Number.isFinite(value))).toEqual([]);
});

test("pooling adds counts before dividing and averages Pk, in any grouping", () => {
  const perfect = timed({ boundaries: [30, 60, 90] }, [30, 60, 90]);
  const missed = timed({ boundaries: [60] }, []);
  const pooled = poolScores([perfect, missed, missed]);
  expect(pooled).toMatchObject({ recall: 0.6, f1: 0.75, missRate: 0.4, recordingCount: 3 });
  expect(pooled.pk).toBeCloseTo((2 / 3) * (30 / 90), 12);
  expect(poolScores([poolScores([perfect, missed]), missed])).toEqual(pooled);
  expect(poolScores([])).toMatchObject({ f1: 1, pk: 0, cseg: 0 });
});
