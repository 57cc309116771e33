import { type EditorState, revisionSeen } from "../edits/editor.ts";
import { type Edits, pendingCount, placeOf } from "../edits/edits.ts";
import type { Study } from "./study.ts";
import type { Mark, StoriesView } from "./views.ts";

/** A candidate, and the probability that a story begins at it. */
export interface Chance {
  place: number;
  probability: number;
}

/** A place that is less likely is not worth an editor's time. */
const LEAST_PROBABILITY = 0.1;
/** For each story proposed, so many places are worth hearing, the boundaries themselves included. */
const PEAKS_PER_STORY = 1.5;
const REACH_SHARE = 0.1;
const MOST_REACH = { second: 15, line: 2 };

/** How near two places must be to stand for one boundary, among stories of this mean length. */
export function reachOf(storyLength: number, unit: "second" | "line"): number {
  return Math.min(REACH_SHARE * storyLength, MOST_REACH[unit]);
}

/** The likeliest candidates, no two of them within reach of each other. */
export function peaksOf(chances: readonly Chance[], reach: number, storyCount: number): Chance[] {
  const peaks: Chance[] = [];
  for (const chance of chances.toSorted((a, b) => b.probability - a.probability)) {
    if (chance.probability < LEAST_PROBABILITY || peaks.length > PEAKS_PER_STORY * storyCount) break;
    if (peaks.every(({ place }) => Math.abs(place - chance.place) > reach)) peaks.push(chance);
  }
  return peaks;
}

export function storiesView(study: Study, state: EditorState): StoriesView {
  const { edits = study.proposal, canUndo, canRedo } = state;
  return {
    revision: revisionSeen(state, study.proposal),
    isEdited: state.edits !== undefined,
    canUndo,
    canRedo,
    stories: edits.stories.map((story) => ({ place: placeOf(story, study.lineLengths), title: story.title })),
    marks: marksOf(edits, study),
    leastStories: edits.stories.length - pendingCount(edits),
  };
}

function marksOf({ stories, rejected }: Edits, { peaks, reach, view, lineLengths }: Study): Mark[] {
  const { places, values } = view.probability;
  const boundaries = stories.slice(1).map(
    (story): Mark => ({
      place: placeOf(story, lineLengths),
      probability: story.confidence,
      state: story.state,
    }),
  );
  const refused = rejected.map(
    (place): Mark => ({ place, probability: values[places.indexOf(place)] ?? 0, state: "rejected" }),
  );
  const decided = [...boundaries, ...refused];
  const missed = peaks
    .filter((peak) => decided.every(({ place }) => Math.abs(place - peak.place) > reach))
    .map((peak): Mark => ({ ...peak, state: "missed" }));
  const certainty = ({ probability }: Mark) => Math.abs(probability - 0.5);
  return [...decided, ...missed].sort((a, b) => certainty(a) - certainty(b) || a.place - b.place);
}
