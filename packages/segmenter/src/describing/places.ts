// A place is what the user sees: seconds, or for untimed text a line, whose fraction is how far into it.
// A position is the same spot in the unit of `Analysis.places`: seconds, or for untimed text a token.
import { StoryseamError } from "@storyseam/core";
import { textOfToken } from "@storyseam/text";
import type { Analysis } from "../analysis.ts";
import { firstAtLeast, nearest } from "../sorted.ts";
import type { Wording } from "../wording.ts";

/** Marks this close in time are the same boundary to a listener. */
const SAME_BOUNDARY_SECONDS = 1;
const OPENING_MARKS = "\"'“‘「『《（([【¿¡$£€";

export const toThousandths = (value: number): number => Math.round(value * 1000) / 1000;

/** The text that places count the lines of, where they do not count seconds. */
function untimedText({ duration, text }: Analysis): (Wording & { lines: number[] }) | undefined {
  const lines = text?.wording.lines;
  return duration === null && text && lines ? { ...text.wording, lines } : undefined;
}

/** The place where the recording ends. */
export function endOf(analysis: Analysis): number {
  const lines = untimedText(analysis)?.lines;
  return lines ? lines[lines.length - 1] + 1 : toThousandths(analysis.duration ?? 0);
}

export function placesOf(analysis: Analysis, positions: ArrayLike<number>): Float64Array {
  const text = untimedText(analysis);
  const end = endOf(analysis);
  return Float64Array.from(positions, (position) => {
    if (!text) return Math.min(toThousandths(position), end);
    const index = textOfToken(text.tokens, position);
    return text.lines[index] + columnOf(text, position) / text.texts[index].length;
  });
}

/** Where in its line's text a story that begins at a token does: before any quotation mark that opens it. */
export function columnOf({ tokens, texts }: Wording, token: number): number {
  const index = textOfToken(tokens, token);
  if (tokens.textStarts[index] === token) return 0;
  let column = tokens.offsets[token];
  while (OPENING_MARKS.includes(texts[index][column - 1])) column--;
  return column;
}

/** A time stays as it is, to the millisecond. A place in a line goes to the word that begins there or next. */
export function positionOf(analysis: Analysis, place: number): number {
  const text = untimedText(analysis);
  if (!text) {
    const candidate = analysis.places[nearest(analysis.places, place)];
    return toThousandths(candidate) === toThousandths(place) ? candidate : toThousandths(place);
  }
  const { textStarts, offsets } = text.tokens;
  const index = firstAtLeast(text.lines, Math.floor(place));
  if (text.lines[index] !== Math.floor(place)) return textStarts[index];
  const column = Math.round((place % 1) * text.texts[index].length);
  return textStarts[index] + firstAtLeast(offsets.subarray(textStarts[index], textStarts[index + 1]), column);
}

/** The positions of boundaries that the user gives, ascending and distinct. The recording's start is none. */
export function boundaryPositions(analysis: Analysis, places: readonly number[]): number[] {
  const text = untimedText(analysis);
  const end = text ? text.tokens.ids.length : endOf(analysis);
  const positions = places.map((place) => {
    const position = positionOf(analysis, place);
    if (place >= 0 && (position < end || position === 0)) return position;
    const extent = text ? `lines 0 to ${endOf(analysis) - 1}` : `0 to ${end} s`;
    throw new StoryseamError(`no story can begin at ${place}: the recording runs from ${extent}`);
  });
  return [...new Set(positions)].filter((position) => position > 0).sort((a, b) => a - b);
}

/** How far apart two positions may be and still be one boundary. */
export function sameBoundaryReach({ duration }: Analysis): number {
  return duration === null ? 0 : SAME_BOUNDARY_SECONDS;
}

/** The candidate that a position stands for, or -1. */
export function candidateAt(analysis: Analysis, position: number): number {
  const candidate = nearest(analysis.places, position);
  return Math.abs(analysis.places[candidate] - position) <= sameBoundaryReach(analysis) ? candidate : -1;
}

/** The first token of a story that begins at a position; 0 where there is no text. */
export function tokenAt({ places, text, duration }: Analysis, position: number): number {
  if (duration === null) return position;
  const times = text?.wording.times;
  if (!text || !times) return 0;
  const next = firstAtLeast(places, position);
  if (places[next] === position) return text.tokens[next];
  let token = text.tokens[next - 1] ?? 0;
  const last = text.tokens[next] ?? times.starts.length;
  while (token < last && times.starts[token] + times.ends[token] < 2 * position) token++;
  return token;
}
