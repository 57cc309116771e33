import { type Story, StoryseamError } from "@storyseam/core";
import { toMillisecond } from "@storyseam/formats";
import { type Analysis, chooseStories, storiesAt } from "@storyseam/segmenter";
import { type EditedStory, type Edits, type LineLengths, placeOf } from "./edits.ts";

/** One thing that an editor does. `accept` also adds a boundary, and `reject` also deletes one. */
export type Change =
  | { kind: "accept" | "reject"; place: number }
  | { kind: "acceptAll" }
  /** Rejects `place` and accepts `to`. A story that began there keeps its title. */
  | { kind: "move"; place: number; to: number }
  /** Moves the boundary at `place`, and every later one. */
  | { kind: "shift"; place: number; by: number }
  /** An empty title gives the story its own again. */
  | { kind: "rename"; place: number; title: string }
  | { kind: "count"; count: number };

/** What a change needs to know of the recording. */
export interface Subject {
  analysis: Analysis;
  /** In seconds, or for untimed text in lines. */
  length: number;
  /** Two places this near stand for one boundary. */
  reach: number;
  /** Each candidate's place, ascending. */
  candidates: number[];
  lineLengths: LineLengths;
}

/** Where a story is to begin, and the story that it was, if any. */
interface Start {
  place: number;
  was?: EditedStory;
  isConfirmed?: boolean;
}

/** The edits after a change. Throws a `StoryseamError` if the change cannot be made. */
export function applyChange(edits: Edits, change: Change, subject: Subject): Edits {
  const starts: Start[] = edits.stories.map((was) => ({ place: placeOf(was, subject.lineLengths), was }));
  const rounded = (place: number) => (edits.duration === null ? place : toMillisecond(place));
  const others = (place: number) => starts.filter((start) => start.place !== place);
  const rejecting = (place: number) => ({ ...edits, rejected: [...edits.rejected, place] });
  const storyOrNone = (place: number) => starts.find((start) => start.place === place)?.was;
  const storyAt = (place: number) => {
    const was = storyOrNone(place);
    if (!was) throw new StoryseamError("no story begins there any more");
    return was;
  };
  const inside = (place: number, after = 0) => {
    if (rounded(place) > after && rounded(place) < subject.length) return rounded(place);
    throw new StoryseamError("a boundary must stay inside the recording, and after the one before it");
  };
  switch (change.kind) {
    case "accept": {
      const place = inside(change.place);
      const was = storyOrNone(place);
      // Nothing else changes, so that no title does under the editor's eyes.
      if (was) return withConfirmed(edits, (story) => story === was);
      return rebuilt(edits, [...starts, { place, isConfirmed: true }], subject);
    }
    case "reject": {
      if (change.place === 0) throw new StoryseamError("the start of a recording is no boundary");
      return rebuilt(rejecting(change.place), others(change.place), subject);
    }
    case "acceptAll":
      return withConfirmed(edits, () => true);
    case "move": {
      const moved = { place: inside(change.to), was: storyOrNone(inside(change.place)), isConfirmed: true };
      // The model would otherwise propose its own place again.
      return rebuilt(rejecting(change.place), [...others(change.place), moved], subject);
    }
    case "shift": {
      storyAt(inside(change.place));
      const earlier = starts.filter(({ place }) => place < change.place);
      const later = starts.slice(earlier.length).map(({ place, was }) => ({
        place: inside(place + change.by, earlier[earlier.length - 1].place),
        was,
        isConfirmed: true,
      }));
      const rejected = edits.rejected.map((place) =>
        place < change.place ? place : rounded(place + change.by),
      );
      return rebuilt({ ...edits, rejected }, [...earlier, ...later], subject);
    }
    case "rename": {
      const title = change.title.replace(/\s+/g, " ").trim();
      const was: EditedStory = { ...storyAt(change.place), title, renamed: title ? true : undefined };
      return rebuilt(
        edits,
        [...others(change.place), { place: change.place, was, isConfirmed: true }],
        subject,
      );
    }
    case "count":
      return recounted(edits, starts, change.count, subject);
  }
}

function withConfirmed(edits: Edits, isChosen: (story: EditedStory) => boolean): Edits {
  const stories = edits.stories.map(
    (story): EditedStory => (isChosen(story) ? { ...story, state: "confirmed" } : story),
  );
  return { ...edits, stories };
}

function recounted(edits: Edits, starts: Start[], count: number, subject: Subject): Edits {
  const { analysis, candidates, reach, lineLengths } = subject;
  const keep = starts.slice(1).flatMap(({ place, was }) => (was?.state === "confirmed" ? place : []));
  // A rejected boundary must not come back a sentence away.
  const isRejected = (place: number) => edits.rejected.some((other) => Math.abs(other - place) <= reach);
  const forbid = candidates.filter((place) => isRejected(place) && !keep.includes(place));
  const before = new Map(starts.map(({ place, was }) => [place, was]));
  const { stories, ...rest } = chooseStories(analysis, { count, keep, forbid });
  return {
    ...edits,
    ...rest,
    stories: stories.map((story) => carried(story, before.get(placeOf(story, lineLengths)))),
  };
}

function rebuilt(edits: Edits, starts: Start[], { analysis, length }: Subject): Edits {
  // The recording may have been cut short since it was edited.
  const ordered = starts.filter(({ place }) => place < length).sort((a, b) => a.place - b.place);
  const places = ordered.map(({ place }) => place);
  const { stories, ...rest } = storiesAt(analysis, places);
  if (stories.length !== places.length) throw new StoryseamError("two stories cannot begin at one place");
  const rejected = [...new Set(edits.rejected)].filter((place) => place > 0 && !places.includes(place));
  return {
    ...edits,
    ...rest,
    stories: stories.map((story, at) => carried(story, ordered[at].was, ordered[at].isConfirmed)),
    rejected: rejected.sort((a, b) => a - b),
  };
}

/** A new story, with what the editor had decided of it. */
function carried(story: Story, was: EditedStory | undefined, isConfirmed = false): EditedStory {
  return {
    ...story,
    title: was?.renamed ? was.title : story.title,
    // A kept boundary comes back as certain, and the editor should still see what the model thought.
    confidence: story.confidence === 1 && was ? was.confidence : story.confidence,
    state: isConfirmed ? "confirmed" : (was?.state ?? "proposed"),
    renamed: was?.renamed,
  };
}
