import type { Segmentation } from "@storyseam/core";
import type { Analysis } from "./analysis.ts";
import { placesToAdd, withoutNeedless } from "./choosing/added-places.ts";
import { findBoundaries } from "./choosing/boundaries.ts";
import { type Controls, checkControls, type Demands, noPlacesError } from "./choosing/controls.ts";
import { findSubTopics } from "./choosing/sub-topics.ts";
import { endOf } from "./describing/places.ts";
import { freeChoiceOf } from "./describing/probabilities.ts";
import { describeStories } from "./stories.ts";

export type { Controls };

/** Less speech than this is one story, unless a control says otherwise. */
const LEAST_TO_DIVIDE = { seconds: 10, tokens: 25 };

/**
 * Chooses the stories of an analysed recording. It is cheap, so call it again when a control changes.
 * Throws a `StoryseamError` that says why, where the controls cannot all be met.
 */
export function chooseStories(analysis: Analysis, controls: Controls = {}): Segmentation {
  const demands = checkControls(analysis, controls);
  const boundaries = chooseBoundaries(analysis, demands);
  const subTopics =
    controls.depth === 2 && !isTiny(analysis) ? findSubTopics(analysis, boundaries, demands.forbidden) : [];
  return describeStories(analysis, { boundaries, subTopics, kept: demands.kept });
}

function chooseBoundaries(analysis: Analysis, demands: Demands): number[] {
  const { count, minLength, maxLength, kept, forbidden } = demands;
  const needsNoMore = count === undefined && maxLength >= endOf(analysis);
  if (count === kept.length + 1 || (needsNoMore && isTiny(analysis) && !analysis.decided)) return kept;
  if (needsNoMore && minLength + kept.length + forbidden.length === 0)
    return freeChoiceOf(analysis).chosen.map((candidate) => analysis.places[candidate]);
  for (const added of placesToAdd(analysis, demands)) {
    const boundaries = findBoundaries(analysis, demands, added);
    if (boundaries)
      return count === undefined ? withoutNeedless(analysis, boundaries, added, demands) : boundaries;
  }
  throw noPlacesError(analysis, demands);
}

function isTiny({ span, duration }: Analysis): boolean {
  return span.end - span.start < LEAST_TO_DIVIDE[duration === null ? "tokens" : "seconds"];
}
