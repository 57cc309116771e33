import { predictMargins } from "@storyseam/classifiers";
import { type Lexicon, languageShares, lookUp } from "@storyseam/text";
import type { Decoding, Source } from "./analysis.ts";
import type { Candidates } from "./candidates.ts";
import { findPhrases, phraseFeatures, scorePhrases } from "./features/phrases.ts";
import { wordingFeatures } from "./features/table.ts";
import { bundledParts } from "./model/bundled.ts";
import type { ExpertPart, Genre, PartSource } from "./model/model.ts";
import { spokenSeconds, usualBoundaryCount } from "./rate.ts";
import { LEAST_LIKENESS, nearestExpert } from "./routing.ts";
import type { Wording } from "./wording.ts";

export interface WordingScores {
  logOdds: Float64Array;
  decoding: Decoding;
  source: Source;
  /** Absent where the general part did the scoring. */
  expert?: ExpertPart;
  shares: Float32Array;
  notes: string[];
}

/** Scores candidates by what is said, with the expert whose corpus is like the text or else with the general part. */
export async function scoreWording(
  wording: Wording,
  candidates: Candidates,
  { parts, genre }: { parts: PartSource; genre: Genre | undefined },
): Promise<WordingScores> {
  const language = await parts("language", wording.language);
  const cards = language?.experts ?? [];
  const named = genre && nearestExpert(wording, cards, genre);
  const nearest = named || nearestExpert(wording, cards, undefined);
  const isLike =
    genre && cards.some((card) => card.genre) ? named : nearest && nearest.likeness >= LEAST_LIKENESS;
  const general = isLike ? undefined : await parts("general", "all");
  const expert = nearest && !general ? await parts("expert", nearest.card.name) : undefined;
  const trees = (general ?? expert)?.trees;
  if (!trees) {
    if (parts === bundledParts) throw new Error("the bundled model has no general part");
    const scores = await scoreWording(wording, candidates, { parts: bundledParts, genre });
    return {
      ...scores,
      notes: [
        `the model has learned no text in this language (${wording.language}), so the bundled one reads it`,
      ],
    };
  }

  const { tokens } = candidates;
  const phrases = (expert ?? language)?.phrases;
  const columns = {
    ...wordingFeatures(wording, candidates, language?.lexicon),
    ...(phrases && phraseFeatures(wording, tokens, scorePhrases(findPhrases(wording, tokens), phrases))),
  };
  const table = { rowCount: tokens.length, columns };
  const prior = expert ? 0 : Math.log(usualBoundaryCount(spokenSeconds(wording)) / tokens.length);
  return {
    logOdds: predictMargins(trees, table).map((margin) => margin + prior),
    decoding: expert ? { slack: expert.slack, cohesionWeight: 0 } : { slack: 0.1, cohesionWeight: 0 },
    source: { trees, table, weight: 1 },
    expert,
    shares: termShares(wording, language?.lexicon),
    notes: [],
  };
}

/** Each term's expected share of the tokens: partly as in this text, partly as in the language. */
export function termShares({ terms }: Wording, lexicon: Lexicon | undefined): Float32Array {
  const own = new Float32Array(terms.hashes.length);
  for (let token = 0; token < terms.ids.length; token++) own[terms.ids[token]] += 1 / terms.ids.length;
  if (!lexicon) return own;
  const usual = languageShares(lexicon, lookUp(lexicon.hashes, terms.hashes));
  return own.map((share, term) => (share + usual[term]) / 2);
}
