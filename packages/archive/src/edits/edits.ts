import type { Segmentation, Story } from "@storyseam/core";

/** `proposed` by a model, or `confirmed` by an editor, who accepted, placed or named it. */
export type BoundaryState = "proposed" | "confirmed";

/** A story, with the state of the boundary at which it begins. */
export interface EditedStory extends Story {
  state: BoundaryState;
  /** The title is the editor's, and is never chosen again. */
  renamed?: true;
}

/** The content of `<stem>.edits.json`. It is a whole result, so it needs no analysis or model to be read. */
export interface Edits extends Segmentation {
  stories: EditedStory[];
  /** Places where the editor wants no boundary, ascending. */
  rejected: number[];
}

/** The length of each line of untimed text, by its number. */
export type LineLengths = ReadonlyMap<number, number>;

/** Where a story begins: in seconds, or for untimed text in lines, whose fraction is how far into the line. */
export function placeOf({ start, line = 0, column = 0 }: Story, lineLengths: LineLengths): number {
  return start ?? line + column / (lineLengths.get(line) ?? Infinity);
}

/** A model's stories, before any edit. */
export function unedited(segmentation: Segmentation): Edits {
  const stories = segmentation.stories.map(
    (story, at): EditedStory => ({ ...story, state: at === 0 ? "confirmed" : "proposed" }),
  );
  return { ...segmentation, stories, rejected: [] };
}

/** The stories as a result, without what only a review needs. */
export function resultOf({ rejected: _, stories, ...rest }: Edits): Segmentation {
  return { ...rest, stories: stories.map(({ state: _state, renamed: _renamed, ...story }) => story) };
}

export function pendingCount({ stories }: Edits): number {
  return stories.filter(({ state }) => state === "proposed").length;
}
