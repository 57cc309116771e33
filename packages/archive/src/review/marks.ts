import { type EditorState, revisionSeen } from "../edits/editor.ts";
import { type Edits, pendingCount, placeOf } from "../edits/edits.ts";
import type { Study } from "./study.ts";
import type { Mark, StoriesView } from "./views.ts";

/** A candidate, and the probability that a story begins at it. */
interface Chance {
  place: number;
  probability: number;
}

/** A chance that is the highest on its hill. Any place from `from` to `to` stands for the same boundary. */
export interface Peak extends Chance {
  from: number;
  to: number;
}

/** A place that is less likely is not worth an editor's time. */
const LEAST_PROBABILITY = 0.1;
/** Nor is a proposal that is as likely as this. */
const SURE_PROBABILITY = 1 - LEAST_PROBABILITY;
/** For each story proposed, so many places are worth hearing, the boundaries themselves included. */
const PEAKS_PER_STORY = 1.5;
const REACH_SHARE = 0.1;
const MOST_REACH = { second: 30, line: 2 };

/** How near two places must be to stand for one boundary, among stories of this mean length. */
export function reachOf(storyLength: number, unit: "second" | "line"): number {
  return Math.min(REACH_SHARE * storyLength, MOST_REACH[unit]);
}

/** The summits of the probability, likeliest first. Chances are in the order of the recording. */
export function peaksOf(chances: readonly Chance[], reach: number, storyCount: number): Peak[] {
  const peaks: Peak[] = [];
  for (const at of [...chances.keys()].sort((a, b) => chances[b].probability - chances[a].probability)) {
    const { place, probability } = chances[at];
    if (probability < LEAST_PROBABILITY || peaks.length > PEAKS_PER_STORY * storyCount) break;
    let [first, last] = [at, at];
    while (chances[first - 1]?.probability >= probability / 2) first--;
    while (chances[last + 1]?.probability >= probability / 2) last++;
    const from = Math.min(chances[first].place, place - reach);
    const peak = { place, probability, from, to: Math.max(chances[last].place, place + reach) };
    if (!peaks.some((higher) => covers(peak, higher))) peaks.push(peak);
  }
  return peaks;
}

function covers({ from, to }: Peak, { place }: Chance): boolean {
  return place >= from && place <= to;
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
      isSure: story.state === "proposed" && story.confidence >= SURE_PROBABILITY,
    }),
  );
  const refused = rejected.map(
    (place): Mark => ({ place, probability: values[places.indexOf(place)] ?? 0, state: "rejected" }),
  );
  const taken = [...boundaries, ...refused];
  const missed = peaks
    .filter((peak) => !taken.some((mark) => covers(peak, mark)))
    .map(({ place, probability }): Mark => ({ place, probability, state: "missed" }));
  // What a moved boundary left behind would only get in its way.
  const apart = refused.filter((mark) =>
    boundaries.every(({ place }) => Math.abs(place - mark.place) > reach),
  );
  const certainty = ({ probability, isSure }: Mark) => Math.abs(probability - 0.5) + (isSure ? 1 : 0);
  return [...boundaries, ...missed, ...apart].sort(
    (a, b) => certainty(a) - certainty(b) || a.place - b.place,
  );
}
