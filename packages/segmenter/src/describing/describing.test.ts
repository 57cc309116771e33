import { expect, test } from "vitest";
import { chooseStories, explainBoundary, rankCandidates, similarityCurve, storiesAt } from "../index.ts";
import { analyse } from "../recipes.ts";
import { heard, SUBJECTS, untimed } from "../test-recordings.ts";

/** A source with a stump for each column, which adds its weight where the value is over -1. */
function sourceOf(weights: Record<string, number>, values: Record<string, number[]>) {
  const trees = Object.values(weights).map((weight, column) => ({
    left: [1, 0, 0],
    column: [column, 0, 0],
    threshold: [-1, 0, 0],
    missingLeft: [1, 0, 0],
    value: [0, 0, weight],
  }));
  const columns = Object.fromEntries(
    Object.entries(values).map(([name, row]) => [name, Float32Array.from(row)]),
  );
  return {
    classifier: { kind: "boosting", columns: Object.keys(weights), bias: 0, trees },
    table: { rowCount: 2, columns },
    weight: 1,
  };
}

test("reasons go by family, strongest first, and only where they are true", () => {
  const source = sourceOf(
    { "pitch.reset1": 1, "pause.seconds": 0.75, "pause.next": 0.75, "intensity.reset1": -1, "unheard.of": 9 },
    {
      "pitch.reset1": [1.5, -0.5],
      "pause.seconds": [2.14, 0],
      "pause.next": [0, 0],
      "intensity.reset1": [6, 6],
      "unheard.of": [1, 1],
    },
  );
  const analysis = { ...heard(90, { 30: 3, 60: 3 }), sources: [source] };
  expect(explainBoundary(analysis, 30)).toEqual([
    { kind: "pause", text: "2.1 s pause", seconds: 2.14, weight: 1.5 },
    { kind: "pitch", text: "pitch reset", deviations: 1.5, weight: 1 },
  ]);
  expect(explainBoundary(analysis, 60)).toEqual([]);
  expect(explainBoundary(analysis, 45)).toEqual([]);
  expect(chooseStories(analysis).stories.map(({ reasons }) => reasons)).toEqual([
    [],
    ["2.1 s pause", "pitch reset"],
    [],
  ]);
});

test("near misses are ranked below the boundaries", () => {
  const [likely, missed, unlikely] = rankCandidates(heard(120, { 30: 4, 60: -2, 90: -7 }));
  expect([likely.place, missed.place, unlikely.place]).toEqual([30, 60, 90]);
  expect(likely.probability).toBeGreaterThan(0.9);
  expect(missed.probability).toBeGreaterThan(0.05);
  expect(unlikely.probability).toBeLessThan(0.01);
});

test("similarity is lowest where the subject changes", async () => {
  const lines = SUBJECTS.slice(0, 2).flatMap((sentences) => [...sentences, ...sentences, ...sentences]);
  const inner = similarityCurve(await analyse(untimed(lines))).slice(4, -4);
  expect(inner.toSorted((a, b) => a.similarity - b.similarity)[0].place).toBe(15);
  expect(similarityCurve(heard(60, { 30: 0 }))).toEqual([]);
});

test("stories can be described at any marks", async () => {
  const cues = SUBJECTS.flat().map((text, at) => ({ start: 5 * at, end: 5 * at + 4, text }));
  const { stories } = storiesAt(
    await analyse({ transcript: { kind: "timed", cues } }),
    [49.5, 0, 24.25, 49.5],
  );
  expect(stories).toMatchObject([
    { start: 0, end: 24.25, title: expect.stringMatching(/ferry/i) },
    { start: 24.25, end: 49.5, title: expect.stringMatching(/apple/i) },
    { start: 49.5, end: 74, title: expect.stringMatching(/library|reading room/i) },
  ]);
});
