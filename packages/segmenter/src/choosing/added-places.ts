import type { Analysis } from "../analysis.ts";
import { endOf, placesOf, positionOf, tokenAt, toThousandths } from "../describing/places.ts";
import { nearest } from "../sorted.ts";
import { type Demands, ROUNDING, stretchesOf } from "./controls.ts";

/** Below those of any real candidate, so that an added place is taken only where a control needs it. */
const ADDED_LOG_ODDS = -14;
/** Each round of adding places halves their spacing. */
const ROUNDS = 4;

/** The analysis with candidates at these positions too, for decoding only: its sources know nothing of them. */
export function withPlaces(analysis: Analysis, positions: readonly number[]): Analysis {
  if (positions.length === 0) return analysis;
  const { span, text } = analysis;
  const places = Float64Array.from(new Set([...analysis.places, ...positions])).sort();
  let own = 0;
  return {
    ...analysis,
    places,
    span: { start: Math.min(span.start, places[0]), end: Math.max(span.end, places[places.length - 1]) },
    logOdds: places.map((place) =>
      place === analysis.places[own] ? analysis.logOdds[own++] : ADDED_LOG_ODDS,
    ),
    sources: [],
    text: text && { ...text, tokens: Int32Array.from(places, (place) => tokenAt(analysis, place)) },
  };
}

/** Positions to add to the candidates, in the order to try them: none, then ever more, and last an even division. */
export function* placesToAdd(analysis: Analysis, demands: Demands): Generator<number[]> {
  yield [];
  const isTimed = analysis.duration !== null;
  const end = isTimed ? endOf(analysis) : analysis.span.end;
  const storyCount = Math.max(demands.count ?? 1, endOf(analysis) / demands.maxLength);
  let added: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const spacing = Math.max(end / storyCount / 2 ** round, isTimed ? 0.25 : 1);
    added = fillGaps(analysis, end, spacing);
    if (added.length > 0) yield added;
  }
  yield [...added, ...evenDivision(analysis, demands)];
  if (!isTimed) yield Array.from({ length: end - 1 }, (_, token) => token + 1);
}

/** Positions about `spacing` apart wherever the candidates are further, each at a word's start if one is near. */
function fillGaps(analysis: Analysis, end: number, spacing: number): number[] {
  const wordStarts = analysis.text?.wording.times?.starts.slice().sort() ?? [];
  const edges = [0, ...analysis.places.filter((place) => place < end), end];
  const added: number[] = [];
  for (const [index, to] of edges.slice(1).entries()) {
    const from = edges[index];
    const parts = Math.ceil((to - from) / spacing);
    for (let part = 1; part < parts; part++) {
      const even = from + ((to - from) * part) / parts;
      const word = wordStarts[nearest(wordStarts, even)];
      if (analysis.duration === null) added.push(Math.round(even));
      else added.push(positionOf(analysis, Math.abs(word - even) < spacing / 4 ? word : even));
    }
  }
  return added;
}

/** Stories of equal length between the kept boundaries, which meet any lengths that the arithmetic allows. */
function evenDivision(analysis: Analysis, demands: Demands): number[] {
  const stretches = stretchesOf(analysis, demands).map((stretch) => ({ ...stretch, count: stretch.fewest }));
  const lengthOf = ({ from, to, count }: (typeof stretches)[number]) => (to - from) / count;
  for (
    let total = stretches.reduce((sum, { count }) => sum + count, 0);
    total < (demands.count ?? 0);
    total++
  ) {
    const open = stretches.filter(({ count, most }) => count < most);
    open.reduce((longest, stretch) => (lengthOf(stretch) > lengthOf(longest) ? stretch : longest)).count++;
  }
  const tokenCount = analysis.duration === null ? analysis.span.end : Infinity;
  return stretches
    .flatMap((stretch) =>
      Array.from({ length: stretch.count - 1 }, (_, part) =>
        positionOf(analysis, toThousandths(stretch.from + (part + 1) * lengthOf(stretch))),
      ),
    )
    .filter((position) => position > 0 && position < tokenCount);
}

/** The boundaries, less those at added positions that the maximum length can do without. */
export function withoutNeedless(
  analysis: Analysis,
  boundaries: number[],
  added: readonly number[],
  { kept, maxLength }: Demands,
): number[] {
  const optional = new Set(added);
  for (const position of [...kept, ...analysis.places]) optional.delete(position);
  const places = [...placesOf(analysis, boundaries), endOf(analysis)];
  let start = 0;
  return boundaries.filter((position, at) => {
    const isNeeded = !optional.has(position) || places[at + 1] - start > maxLength + ROUNDING;
    if (isNeeded) start = places[at];
    return isNeeded;
  });
}
