import { expect, test } from "vitest";
import { peaksOf, storiesView } from "./marks.ts";

const VALUES = [0, 0.8, 0.9, 0.85, 0.5, 0.02, 0.45, 0.3, 0.02, 0.2, 0.02, 0.05];
const places = VALUES.map((_, at) => 10 * at);
const peaks = peaksOf(
  places.map((place, at) => ({ place, probability: VALUES[at] })),
  5,
  10,
);

test("a hill has one peak, however wide it is", () => {
  expect(peaks.map(({ place }) => place)).toEqual([20, 60, 90]);
});

test("near misses are the hills that hold no decision, and the least certain mark comes first", () => {
  const stories = [
    { start: 0, confidence: 1, state: "confirmed" },
    { start: 30, confidence: 0.85, state: "proposed" },
  ];
  const study = { peaks, reach: 5, view: { probability: { places, values: VALUES } } };
  const { marks } = storiesView(study, { edits: { stories, rejected: [90] }, revision: "r" });
  expect(marks.map(({ place, state }) => `${state} ${place}`)).toEqual([
    "missed 60",
    "rejected 90",
    "proposed 30",
  ]);
});
