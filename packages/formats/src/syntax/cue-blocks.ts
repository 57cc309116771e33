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
 * They come one at a time, since all the lines of a long file would take several times its size.
 */
export function* readCueBlocks(text: string): Generator<CueBlock> {
  let timing: { line: string; at: number } | undefined;
  let body: string[] = [];
  let isNumbered = false;
  for (let from = 0, at = 0; from <= text.length; at++) {
    const lineBreak = text.indexOf("\n", from);
    const to = lineBreak < 0 ? text.length : lineBreak;
    const line = text.slice(from, to).trim();
    from = to + 1;
    if (!hasCueTimes(line)) {
      body.push(line);
      continue;
    }
    if (timing) {
      dropNextIdentifier(body, isNumbered);
      yield cueBlock(timing, body);
    } else isNumbered = /^\d+$/.test(body.findLast(Boolean) ?? "");
    timing = { line, at };
    body = [];
  }
  if (timing) yield cueBlock(timing, body);
}

function cueBlock({ line, at }: { line: string; at: number }, body: string[]): CueBlock {
  const [, from = "", to = "", sameLine] = TIMES.exec(line) ?? [];
  const [start, end] = [parseClock(from), parseClock(to)];
  if (Number.isNaN(start + end)) throw problemAt(at, `cannot read the times in ${quoted(line)}`);
  return { start, end, lines: spokenLines(sameLine ? [sameLine, ...body] : body, at + 1) };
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
