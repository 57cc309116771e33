import type { TimeSpan } from "@storyseam/core";
import { decodeHTMLStrict } from "entities/decode";
import { parseClock } from "./clock.ts";
import { problemAt, quoted } from "./problem.ts";
import { oneLine } from "./prose.ts";

/** A cue of SRT or WebVTT, with its markup. */
export interface CueBlock extends TimeSpan {
  lines: string[];
}

const TIMING = /^\[?\d+(?:[:：.,][\w:：.,]{1,30}\s*(?:-{1,2}>|--&gt;|→)|\s*-->)\s*(?:\d|$)/;
const TIMES = /^\[?([\d:：.,]+)\s*(?:-{1,2}>|--&gt;|→)\s*([\d:：.,]+)(?:\](.*)|\s|$)/;
const NOT_A_CUE = /^(?:NOTE(?:\s|$)|STYLE$|REGION$)/;
const MARKUP = /<\/?[a-zA-Z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}/g;

/** Whether a trimmed line sets out to be a cue's times, whether or not it succeeds. */
export function hasCueTimes(line: string): boolean {
  if (/^\d+:\d\d:\d\d[.,]\d+\s*-->/.test(line)) return true;
  // With a short arrow, "1.5 -> 2" is something that was said.
  return TIMING.test(line) && (line.includes("--") || /\d[:：]\d\d[:：.,]/.test(line));
}

/**
 * Cues run from one line of times to the next, rather than to a blank line as the specifications say:
 * real files have blank lines inside cues and none between them.
 */
export function readCueBlocks(text: string): CueBlock[] {
  const lines = text.split("\n").map((line) => line.trim());
  const timings: number[] = [];
  lines.forEach((line, index) => {
    if (hasCueTimes(line)) timings.push(index);
  });
  const isNumbered = /^\d+$/.test(lines.slice(0, timings[0]).findLast(Boolean) ?? "");

  return timings.map((at, index) => {
    const [, from = "", to = "", sameLine] = TIMES.exec(lines[at]) ?? [];
    const [start, end] = [parseClock(from), parseClock(to)];
    if (Number.isNaN(start + end)) throw problemAt(at, `cannot read the times in ${quoted(lines[at])}`);
    const body = lines.slice(at + 1, timings[index + 1]);
    if (index + 1 < timings.length) dropNextIdentifier(body, isNumbered);
    return { start, end, lines: spokenLines(sameLine ? [sameLine, ...body] : body, at + 1) };
  });
}

function dropNextIdentifier(body: string[], isNumbered: boolean): void {
  const last = body.findLastIndex(Boolean);
  const standsAlone = last === body.length - 1 && body[last - 1] === "";
  if (last >= 0 && (standsAlone || (isNumbered && /^\d+$/.test(body[last])))) body.length = last;
}

function spokenLines(body: string[], firstLine: number): string[] {
  let isSkipping = false;
  return body.filter((line, index) => {
    if (/^\d+:\d\d:\d\d[.,]\d{3}\D{1,9}\d+:\d\d:\d\d/.test(line)) {
      throw problemAt(firstLine + index, `the times in ${quoted(line)} need --> between them`);
    }
    if (body[index - 1] === "") isSkipping = NOT_A_CUE.test(line);
    return line !== "" && !isSkipping;
  });
}

/** Cue text without tags, with its entities decoded. */
export function withoutMarkup(text: string): string {
  const bare = text.replace(/<br ?\/?>/gi, " ").replace(MARKUP, "");
  return oneLine(bare.includes("&") ? decodeHTMLStrict(bare) : bare);
}
