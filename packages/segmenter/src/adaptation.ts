import { predictMargins } from "@storyseam/classifiers";
import type { FeatureTable } from "@storyseam/core";
import type { Analysis } from "./analysis.ts";
import { atRows, type Columns, shifted } from "./features/columns.ts";
import { findPhrases, type Phrases, scorePhrases } from "./features/phrases.ts";
import type { AdaptationPart } from "./model/model.ts";
import { countBetween, expectedCount, secondsOf, withExpectedCount } from "./rate.ts";

/** How far the count is drawn from the recording's own evidence to the show's usual story length. */
const PULL_TO_USUAL_LENGTH = 0.5;

/** The analysis as a show's own corrected recordings would have it. */
export function adapted(analysis: Analysis, part: AdaptationPart): Analysis {
  const count = countBetween(
    part.countFactor * expectedCount(analysis.logOdds),
    Math.max(secondsOf(analysis) / part.storySeconds - 1, 0.1),
    PULL_TO_USUAL_LENGTH,
  );
  if (part.input !== inputOf(analysis))
    return { ...analysis, logOdds: withExpectedCount(analysis.logOdds, count) };
  const table = adaptationTable(analysis, scorePhrases(phrasesOf(analysis), part.phrases));
  const corrected = predictMargins(part.trees, table).map(
    (margin, row) => analysis.logOdds[row] + table.columns["phrase.ofShow"][row] + margin,
  );
  return {
    ...analysis,
    logOdds: withExpectedCount(corrected, count),
    sources: [{ classifier: part.trees, table, weight: 1 }, ...analysis.sources],
  };
}

export function inputOf({ text }: Analysis): AdaptationPart["input"] {
  return text ? "wording" : "delivery";
}

export function phrasesOf({ text, places }: Analysis): Phrases {
  return text
    ? findPhrases(text.wording, text.tokens)
    : { offsets: new Int32Array(places.length + 1), hashes: new Int32Array() };
}

/** Every feature that the analysis used, a row for each candidate, with the scores of the show's own phrases. */
export function adaptationTable({ sources, logOdds }: Analysis, phraseScores: Float32Array): FeatureTable {
  const rowCount = logOdds.length;
  const columns: Columns = {};
  for (const { table, rows } of sources) {
    for (const [name, values] of Object.entries(table.columns))
      columns[name] = rows ? atRows(values, rows) : values;
  }
  columns["earlier.logOdds"] = Float32Array.from(logOdds);
  columns["phrase.ofShow"] = phraseScores;
  columns["phrase.ofShowNext"] = shifted(phraseScores, 1);
  return { rowCount, columns };
}
