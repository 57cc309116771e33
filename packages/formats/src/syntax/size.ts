import { StoryseamError } from "@storyseam/core";

export const MAX_TEXT_BYTES = 200_000_000;

/** Refuses a text file of more than 200 MB, which a caller may ask before it reads the file. */
export function checkTextSize(byteCount: number): void {
  if (byteCount > MAX_TEXT_BYTES) {
    throw new StoryseamError(`larger than the limit of ${MAX_TEXT_BYTES / 1e6} MB for a text file`);
  }
}
