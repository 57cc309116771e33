import type { TimeSpan } from "@storyseam/core";

/** A story as an export format or an audio file holds it. */
export interface Chapter extends TimeSpan {
  title: string;
}
