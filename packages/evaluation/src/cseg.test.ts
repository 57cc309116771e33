import { expect, test } from "vitest";
import { countCsegWindows, csegScores } from "./index.ts";

const windowSize = 15;

test("a boundary 5 units late is missed by 5 windows and a false alarm in 5", () => {
  const counts = countCsegWindows([40, 60], [45, 55], { windowSize });
  expect(counts).toEqual({ boundaryWindows: 15, missedWindows: 5, storyWindows: 70, falseAlarmWindows: 5 });
  const cseg = 0.3 * (5 / 15) + 0.21 * (5 / 70);
  expect(csegScores(counts)).toEqual({
    missRate: 5 / 15,
    falseAlarmRate: 5 / 70,
    cseg: expect.closeTo(cseg, 12),
    normalisedCseg: expect.closeTo(cseg / 0.21, 12),
  });
});

test.each([
  ["right", [40, 60], 0],
  ["never", [100], 0.3],
  ["always", Array(100).fill(1), 0.21],
])("the cost of answering %s", (_, estimate, expected) => {
  expect(csegScores(countCsegWindows([40, 60], estimate, { windowSize })).cseg).toBeCloseTo(expected, 12);
});

test("windows wholly inside what is not news are skipped, and spans that touch are one", () => {
  const skipped = [
    { start: 70, end: 100 },
    { start: 40, end: 70 },
  ];
  expect(countCsegWindows([40, 30, 30], [40, 45, 15], { windowSize, skipped })).toEqual({
    boundaryWindows: 15,
    missedWindows: 0,
    storyWindows: 25,
    falseAlarmWindows: 0,
  });
});

test("a recording shorter than the window costs nothing", () => {
  expect(csegScores(countCsegWindows([4, 4], [8], { windowSize })).cseg).toBe(0);
});
