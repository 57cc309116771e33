import type { Segmentation, Story } from "@storyseam/core";
import { Titler, textOfToken } from "@storyseam/text";
import type { Analysis } from "./analysis.ts";
import { perAnalysis } from "./describing/memo.ts";
import { boundaryPositions, columnOf, endOf, placesOf, tokenAt } from "./describing/places.ts";
import { probabilityAt } from "./describing/probabilities.ts";
import { reasonsAt } from "./describing/reasons.ts";

const MOST_REASONS = 3;

/** Boundaries as positions, each list ascending. */
export interface Outline {
  boundaries: readonly number[];
  /** Those of the boundaries that an editor has vouched for. */
  kept?: readonly number[];
  /** Where sub-topics begin inside the stories. */
  subTopics?: readonly number[];
}

/** The stories that begin at the given places, candidates or not, with their titles, confidences and reasons. */
export function storiesAt(analysis: Analysis, places: readonly number[]): Segmentation {
  return describeStories(analysis, { boundaries: boundaryPositions(analysis, places) });
}

export function describeStories(analysis: Analysis, outline: Outline): Segmentation {
  const { boundaries, subTopics = [] } = outline;
  const kept = new Set(outline.kept);
  const confidenceAt = (position: number) =>
    position === 0 || kept.has(position) ? 1 : probabilityAt(analysis, position);
  const starts = [0, ...boundaries];
  const stories = storiesBetween(analysis, [...starts, Infinity], confidenceAt, "Story ");
  for (let index = 0, next = 0; next < subTopics.length; index++) {
    const edges = [starts[index]];
    const end = starts[index + 1] ?? Infinity;
    while (subTopics[next] < end) edges.push(subTopics[next++]);
    if (edges.length > 1)
      stories[index].stories = storiesBetween(
        analysis,
        [...edges, end],
        confidenceAt,
        `Story ${index + 1}.`,
        stories[index].title,
      );
  }
  const duration = analysis.duration === null ? null : endOf(analysis);
  return { version: 1, language: analysis.language, duration, stories };
}

const titlerOf = perAnalysis(({ text }) => text && new Titler(text.wording));

/** A story from each edge to the next; Infinity is the recording's end. One without words is numbered after `label`. */
function storiesBetween(
  analysis: Analysis,
  edges: number[],
  confidenceAt: (position: number) => number,
  label: string,
  parentTitle?: string,
): Story[] {
  const wording = analysis.text?.wording;
  const tokenCount = wording?.tokens.ids.length ?? 0;
  const tokens = edges.map((edge) => (edge === 0 ? 0 : Math.min(tokenAt(analysis, edge), tokenCount)));
  const headings = titlerOf(analysis)?.headings(tokens, parentTitle);
  const times = analysis.duration === null ? undefined : placesOf(analysis, edges);
  const lineAt = (token: number) => {
    if (!wording?.lines) return {};
    if (token === 0) return { line: 0 };
    if (token === tokenCount) return { line: wording.lines[wording.lines.length - 1] + 1 };
    const column = columnOf(wording, token);
    return { line: wording.lines[textOfToken(wording.tokens, token)], ...(column > 0 && { column }) };
  };
  return edges.slice(0, -1).map((edge, index) => ({
    start: times?.[index] ?? null,
    end: times?.[index + 1] ?? null,
    ...lineAt(tokens[index]),
    title: headings?.[index].title || `${label}${index + 1}`,
    confidence: confidenceAt(edge),
    keywords: headings?.[index].keywords ?? [],
    reasons: (edge === 0 ? [] : reasonsAt(analysis, edge)).slice(0, MOST_REASONS).map(({ text }) => text),
  }));
}
