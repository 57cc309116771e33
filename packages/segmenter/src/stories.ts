import type { Story } from "@storyseam/core";
import type { Analysis } from "./analysis.ts";
import type { Choice } from "./decoding/decode.ts";
import { firstAtLeast } from "./sorted.ts";

const rounded = (value: number) => Math.round(value * 1000) / 1000;

/** The recording's start, each candidate and its end, as the user sees them: in seconds, or in lines. */
export function marksOf({ places, duration, text }: Analysis): Float64Array {
  const lines = text?.wording.lines;
  if (duration !== null || !lines) return Float64Array.from([0, ...places, duration ?? 0], rounded);
  const { textStarts } = text.wording.tokens;
  const lineOf = (token: number) => lines[firstAtLeast(textStarts, token + 1) - 1];
  return Float64Array.from([0, ...places.map(lineOf), lines[lines.length - 1] + 1]);
}

export function buildStories(analysis: Analysis, { chosen, confidences }: Choice): Story[] {
  const marks = marksOf(analysis);
  const nodes = [0, ...chosen.map((candidate) => candidate + 1), marks.length - 1];
  return nodes.slice(0, -1).map((node, index) => ({
    ...(analysis.duration === null
      ? { start: null, end: null, line: marks[node] }
      : { start: marks[node], end: marks[nodes[index + 1]] }),
    title: `Story ${index + 1}`,
    confidence: node === 0 ? 1 : rounded(confidences[node - 1]),
  }));
}
