import { StoryseamError } from "@storyseam/core";
import * as v from "valibot";
import { lineOf, problemAt, quoted } from "./problem.ts";

export type JsonObject = Record<string, unknown>;

/** The deepest nesting of JSON or XML that is read. */
export const MAX_DEPTH = 64;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Tells JSON from text that merely opens with a bracket, such as `[00:12]` or `[music]`. */
export function opensAsJson(head: string): boolean {
  return /^\s*(\{\s*(["'}]|$)|\[\s*([{\]"]|\[\s*[[{\d"]|[\d.]+\s*(,|\]\s*$)))/.test(head);
}

export function parseJson(text: string): unknown {
  const standard = screened(text);
  try {
    return JSON.parse(standard);
  } catch (error) {
    const offset = offsetOfFault(standard, (error as Error).message);
    const cause =
      offset >= standard.trimEnd().length
        ? "the JSON ends too soon; the file may be cut short"
        : `not valid JSON near ${quoted(standard.slice(offset, offset + 20))}`;
    throw problemAt(lineOf(standard, offset), cause);
  }
}

/** Refuses absurd nesting, and turns the `NaN` that Python writes for a missing number into `null`. */
function screened(text: string): string {
  const pieces: string[] = [];
  let copied = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === "\\") at++;
    } else if (char === "[" || char === "{") {
      if (++depth > MAX_DEPTH) throw problemAt(lineOf(text, at), `nested more than ${MAX_DEPTH} deep`);
    } else if (char === "]" || char === "}") {
      depth--;
    } else if (char === "N" && text.startsWith("NaN", at)) {
      pieces.push(text.slice(copied, at), "null");
      copied = at + 3;
    }
  }
  return pieces.join("") + text.slice(copied);
}

/** V8 gives either a position or the ten characters on each side of the fault. */
function offsetOfFault(text: string, message: string): number {
  const position = /at position (\d+)/.exec(message);
  if (position) return Number(position[1]);
  const context = /^Unexpected token '(.)', (\.{3})?"(.*)"(?:\.{3})? is not valid JSON$/s.exec(message);
  if (!context) return text.length;
  const [, token, cutBefore, excerpt] = context;
  return Math.max(0, text.indexOf(excerpt) + (cutBefore ? 10 : excerpt.indexOf(token)));
}

/** The value as the schema's type, or an error that names the first wrong field. */
export function validated<Output>(value: unknown, schema: v.GenericSchema<unknown, Output>): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const expected = `should be ${issue.expected}, not ${quoted(issue.received.replaceAll('"', ""))}`;
  const cause = issue.type === "check" ? issue.message : issue.input === undefined ? "is missing" : expected;
  throw new StoryseamError(`${v.getDotPath(issue) ?? "the JSON"} ${cause}`);
}
