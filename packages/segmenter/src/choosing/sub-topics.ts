import type { Analysis } from "../analysis.ts";
import { freeChoiceOf, probabilityAt } from "../describing/probabilities.ts";
import { firstAtLeast } from "../sorted.ts";
import { findBoundaries } from "./boundaries.ts";

const SUB_TOPICS_PER_STORY = 3;
/** A sub-topic is at least this share of the mean story. */
const LEAST_SHARE = 0.12;
/** A story that is of one piece is left whole. */
const LEAST_PROBABILITY = 0.01;

/** The positions where sub-topics begin: those that a finer division adds to the stories' boundaries. */
export function findSubTopics(analysis: Analysis, boundaries: number[], forbidden: number[]): number[] {
  const { places, span } = analysis;
  const storyCount = boundaries.length + 1;
  // Where few stories were asked for, the boundaries that were passed over are sub-topics too.
  const natural = freeChoiceOf(analysis).chosen.length;
  const count = Math.min(
    Math.max(SUB_TOPICS_PER_STORY * storyCount, natural + 1),
    storyCount + (places.length >> 1),
  );
  const leastLength = (LEAST_SHARE * SUB_TOPICS_PER_STORY * (span.end - span.start)) / count;
  const demands = { count, minLength: 0, maxLength: Infinity, kept: boundaries, forbidden };
  const edges = [span.start, ...boundaries, span.end];
  const subTopics: number[] = [];
  for (const position of findBoundaries(analysis, demands, []) ?? []) {
    const next = firstAtLeast(edges, position);
    const before = Math.max(edges[next - 1], subTopics.at(-1) ?? -Infinity);
    const hasRoom = Math.min(position - before, edges[next] - position) >= leastLength;
    if (hasRoom && probabilityAt(analysis, position) >= LEAST_PROBABILITY) subTopics.push(position);
  }
  return subTopics;
}
