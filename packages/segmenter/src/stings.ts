import { findStings } from "@storyseam/audio";
import type { BoostedTrees } from "@storyseam/classifiers";
import { predictMargins } from "@storyseam/classifiers";
import type { Frames, TimeSpan } from "@storyseam/core";
import type { Analysis } from "./analysis.ts";
import { firstAtLeast } from "./sorted.ts";

/** No corpus has stings, so this one rule is set by judgement: a sting makes a boundary seven times as likely. */
const RULE: BoostedTrees = {
  kind: "boosting",
  columns: ["music.seconds"],
  bias: 0,
  trees: [
    { left: [1, 0, 0], column: [0, 0, 0], threshold: [0.5, 0, 0], missingLeft: [1, 0, 0], value: [0, 0, 2] },
  ],
};

/** The analysis, with the candidate that follows each music sting made likelier. */
export function withStings(analysis: Analysis, audio: Frames, speech: readonly TimeSpan[]): Analysis {
  const { places } = analysis;
  const seconds = new Float32Array(places.length);
  for (const [pause, length] of findStings(audio, speech).entries()) {
    if (length === 0) continue;
    // A timed word may have placed the candidate before the onset.
    const candidate = firstAtLeast(places, speech[pause + 1].start + 1e-6) - 1;
    if (places[candidate] > speech[pause].end) seconds[candidate] = length;
  }
  if (!seconds.some(Boolean)) return analysis;
  const table = { rowCount: places.length, columns: { "music.seconds": seconds } };
  return {
    ...analysis,
    logOdds: predictMargins(RULE, table).map((margin, row) => analysis.logOdds[row] + margin),
    sources: [...analysis.sources, { classifier: RULE, table, weight: 1 }],
  };
}
