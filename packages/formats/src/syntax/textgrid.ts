import type { TimeSpan } from "@storyseam/core";
import { lineOf, problemAt } from "./problem.ts";

/** A named row of labelled intervals in a Praat TextGrid. */
export interface IntervalTier {
  name: string;
  intervals: (TimeSpan & { text: string })[];
}

/** The name of a tier that holds stories rather than speech. */
export const STORY_TIER: RegExp = /^(?:stor(?:y|ies)|chapters?|topics?|sections?)$/i;

/** The interval tiers of a TextGrid, in its long or short text form. Point tiers are skipped. */
export function parseTextGrid(text: string): IntervalTier[] {
  const { number, string } = valuesOf(text, text.indexOf('"TextGrid"') + '"TextGrid"'.length);
  const skipRange = () => [number(), number()];
  const tiers: IntervalTier[] = [];
  skipRange();
  for (let tiersLeft = text.includes("<exists>") ? number() : 0; tiersLeft > 0; tiersLeft--) {
    const hasIntervals = string() === "IntervalTier";
    const tier: IntervalTier = { name: string(), intervals: [] };
    skipRange();
    for (let left = number(); left > 0; left--) {
      const start = number();
      tier.intervals.push({ start, end: hasIntervals ? number() : start, text: string() });
    }
    if (hasIntervals) tiers.push(tier);
  }
  return tiers;
}

/** Praat reads only free-standing numbers and strings; `xmin =` and `[1]` are comments, as is all after `!`. */
function valuesOf(text: string, from: number): { number(): number; string(): string } {
  const token = /!.*|\[\d{0,10}\]|[a-z]\w*|("|-?[\d.][\w.,+-]*)/gi;
  token.lastIndex = from;
  const next = () => {
    for (let match = token.exec(text); match; match = token.exec(text)) if (match[1]) return match[1];
    throw problemAt(lineOf(text, text.trimEnd().length), "the TextGrid ends too soon");
  };
  const fault = (cause: string) => problemAt(lineOf(text, token.lastIndex), cause);
  return {
    number() {
      const value = Number(next().replace(",", "."));
      if (!Number.isFinite(value)) throw fault("a number should be here");
      return value;
    },
    string() {
      if (next() !== '"') throw fault("a label in quotes should be here");
      const start = token.lastIndex;
      let end = text.indexOf('"', start);
      while (end >= 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
      if (end < 0) throw fault("a label has no closing quote");
      token.lastIndex = end + 1;
      return text.slice(start, end).replaceAll('""', '"');
    },
  };
}
