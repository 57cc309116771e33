import { speakingSeconds } from "../syntax/prose.ts";

export interface TimedText {
  start: number;
  text: string;
}

/**
 * Whether timed texts are titles rather than speech: saying them would fill under half of their time.
 * The last text is left out, since its end may be unknown.
 */
export function isSparse(marks: TimedText[]): boolean {
  if (marks.length < 2) return true;
  const spoken = marks.slice(0, -1).reduce((sum, { text }) => sum + speakingSeconds(text), 0);
  return spoken < (marks[marks.length - 1].start - marks[0].start) / 2;
}
