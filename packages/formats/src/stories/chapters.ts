import { type Segmentation, StoryseamError } from "@storyseam/core";
import type { Chapter } from "../chapter.ts";
import { toMillisecond } from "../syntax/clock.ts";
import { oneLine } from "../syntax/prose.ts";

/** A player that jumps to the very start of speech clips its first sound. */
const PLAYER_LEAD_SECONDS = 0.25;

/** Chapters for a player: each but the first starts 0.25 s before its speech, and each has a title. */
export function playerChapters(segmentation: Segmentation): Chapter[] {
  const exact = exactChapters(segmentation);
  const starts = exact.map(({ start }, at) =>
    at === 0 ? 0 : toMillisecond(Math.max(start - PLAYER_LEAD_SECONDS, (exact[at - 1].start + start) / 2)),
  );
  return exact.map(({ end, title }, at) => ({ start: starts[at], end: starts[at + 1] ?? end, title }));
}

/** Chapters for an editor or an analyst, which start where their speech does. */
export function exactChapters({ stories }: Segmentation): Chapter[] {
  return stories.map(({ start, end, title }, at) => {
    if (start === null || end === null) {
      throw new StoryseamError(
        "chapters need times, and this text has none; use table, json, csv or markdown",
      );
    }
    return { start: toMillisecond(start), end: toMillisecond(end), title: shownTitle(title, at) };
  });
}

/** A title on one line, never empty: players hide a chapter that has none. */
export function shownTitle(title: string, index: number): string {
  return oneLine(title) || `Chapter ${index + 1}`;
}
