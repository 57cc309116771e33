import { StoryseamError } from "@storyseam/core";

const LONGEST_QUOTE = 50;

/** An error about a 0-based line, which people count from 1. */
export function problemAt(line: number, cause: string): StoryseamError {
  return new StoryseamError(`line ${line + 1}: ${cause}`);
}

/** The 0-based line that holds a place in a text. */
export function lineOf(text: string, offset: number): number {
  let line = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** A piece of a file made fit for a one-line message. */
export function quoted(text: string): string {
  const shown = text.slice(0, LONGEST_QUOTE).replace(/[\p{Cc}\u2028\u2029]/gu, " ");
  return `"${shown.trim()}${text.length > LONGEST_QUOTE ? "…" : ""}"`;
}
