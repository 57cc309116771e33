import { type Reference, StoryseamError } from "@storyseam/core";
import { oneLine } from "../syntax/prose.ts";

/** Where a chapter starts, and where it ends if the file says. */
export interface ChapterMark {
  start: number;
  end?: number;
  title: string;
}

/** A first mark within this many seconds of the start is the start. */
const START_SECONDS = 1;

/**
 * The reference that chapters make. If the first starts late, it opens the labelled span where it has a
 * length, and otherwise ends an untitled first story.
 */
export function referenceOfChapters(chapters: readonly ChapterMark[]): Reference {
  if (chapters.length === 0) throw new StoryseamError("the file holds no chapters");
  const marks = chapters
    .toSorted((a, b) => a.start - b.start)
    .filter(({ start }, at, sorted) => start !== sorted[at - 1]?.start);
  const { start, end = start } = marks[0];
  const isLate = start > START_SECONDS;
  if (isLate && end <= start) marks.unshift({ start: 0, title: "" });
  return {
    unit: "second",
    boundaries: marks.slice(1).map((mark) => Math.max(0, mark.start)),
    titles: marks.map(({ title }) => oneLine(title)),
    ...(isLate && end > start && { start }),
  };
}
