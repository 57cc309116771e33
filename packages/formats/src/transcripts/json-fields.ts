import { StoryseamError, type TimeSpan } from "@storyseam/core";
import { isObject, type JsonObject } from "../syntax/json.ts";

// Checked by hand rather than by a schema, which would copy each of a long transcript's words.

/** The objects in a list that may be absent. */
export function objectsIn(list: unknown, name: string): JsonObject[] {
  if (list === undefined || list === null) return [];
  if (Array.isArray(list) && list.every(isObject)) return list;
  throw new StoryseamError(`"${name}" should be a list of objects`);
}

/** A number, also where it is written as a string; NaN for anything else. */
export function numberIn(value: unknown): number {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : Number.NaN;
}

/** A string, also where it is written as a number, as speakers and numerals are. */
export function stringIn(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

/** The times and text that every segment must have. */
export function requireSegment(
  { start, end, text }: TimeSpan & { text?: string },
  index: number,
): TimeSpan & { text: string } {
  if (text !== undefined && !Number.isNaN(start + end)) return { start, end, text };
  const missing = text === undefined ? "text" : Number.isNaN(start) ? "start time" : "end time";
  throw new StoryseamError(`segment ${index + 1} has no ${missing}`);
}
