import type { FeatureTable } from "@storyseam/core";
import { type Lexicon, languageShares, lookUp } from "@storyseam/text";
import type { Decoding, Source } from "./analysis.ts";
import type { Candidates } from "./candidates.ts";
import { findPhrases, type HashWeights, phraseFeatures, scorePhrases } from "./features/phrases.ts";
import { wordingFeatures } from "./features/table.ts";
import { judge } from "./judge.ts";
import { bundledParts } from "./model/bundled.ts";
import type { ExpertPart, Genre, PartSource } from "./model/model.ts";
import {
  drawnToCount,
  expectedCount,
  LOOSE_SLACK,
  mixLogOdds,
  spokenSeconds,
  usualBoundaryCount,
  withExpectedCount,
} from "./rate.ts";
import { route } from "./routing.ts";
import type { Wording } from "./wording.ts";

export interface WordingScores {
  logOdds: Float64Array;
  decoding: Decoding;
  sources: Source[];
  /** Absent unless an expert had the greater say. */
  expert?: ExpertPart;
  shares: Float32Array;
  notes: string[];
}

const DECODING = {
  exact: { slack: 0, cohesionWeight: 0 },
  loose: { slack: LOOSE_SLACK, cohesionWeight: 0.03 },
  unfamiliar: { slack: LOOSE_SLACK, cohesionWeight: 0.35 },
};
/** Text does not tell how finely people would divide a long talk, so the count is drawn part of the way to the usual. */
const PULL_TO_USUAL_COUNT = { general: 0.5, expert: 0.35 };
const LEAST_SHARE_OF_USUAL_COUNT = 0.8;
/** An expert with too few loose marks for a network has much to gain from the general part. */
const SHARE_OF_SMALL_EXPERT = 0.6;

/** Scores candidates by what is said: by the expert whose corpus is like the text, by the general part, or by both. */
export async function scoreWording(
  wording: Wording,
  candidates: Candidates,
  { parts, genre }: { parts: PartSource; genre: Genre | undefined },
): Promise<WordingScores> {
  const language = await parts("language", wording.language);
  const routed = route(wording, language?.experts ?? [], genre);
  const nearest = routed && routed.share > 0 ? await parts("expert", routed.name) : undefined;
  const share = Math.min(
    routed?.share ?? 0,
    nearest?.storiesInHour && !nearest.network ? SHARE_OF_SMALL_EXPERT : 1,
  );
  const general = share < 1 ? await parts("general", "all") : undefined;
  const expertShare = general ? share : 1;
  const expert = nearest ?? (routed && !general ? await parts("expert", routed.name) : undefined);
  if (!general && !expert) {
    if (parts === bundledParts) throw new Error("the bundled model has no general part");
    const scores = await scoreWording(wording, candidates, { parts: bundledParts, genre });
    const note = `the model has learned no text in this language (${wording.language}), so the bundled one reads it`;
    return { ...scores, notes: [note] };
  }

  const tableWith = tableMaker(wording, candidates, language?.lexicon);
  const opinions: { source: Source; logOdds: Float64Array }[] = [];
  if (general) {
    const table = tableWith(language?.phrases);
    const usualCount = usualBoundaryCount(spokenSeconds(wording));
    const logOdds = judge(general, table, Math.log(usualCount / table.rowCount));
    opinions.push({
      source: { classifier: general.classifier, table, weight: expert ? 1 - expertShare : 1 },
      logOdds: drawnToCount(logOdds, usualCount, PULL_TO_USUAL_COUNT.general),
    });
  }
  if (expert) {
    const table = tableWith(expert.phrases);
    const logOdds = judge(expert, table);
    const usualCount =
      expert.storiesInHour && usualBoundaryCount(spokenSeconds(wording), expert.storiesInHour);
    opinions.push({
      source: { classifier: expert.classifier, table, weight: expertShare },
      logOdds: usualCount ? nearUsualCount(logOdds, usualCount) : logOdds,
    });
  }
  const [first, second] = opinions;
  const leader = expertShare >= 0.5 ? expert : undefined;
  return {
    logOdds: second ? bothOpinions(second.logOdds, first.logOdds, expertShare) : first.logOdds,
    decoding: leader ? DECODING[leader.storiesInHour ? "loose" : "exact"] : DECODING.unfamiliar,
    sources: opinions.map(({ source }) => source),
    expert: leader,
    shares: termShares(wording, language?.lexicon),
    notes: [],
  };
}

/** An expert that hears none of its own catchphrases expects next to no boundaries, which is never so in long talk. */
function nearUsualCount(logOdds: Float64Array, usualCount: number): Float64Array {
  const drawn = drawnToCount(logOdds, usualCount, PULL_TO_USUAL_COUNT.expert);
  return withExpectedCount(drawn, Math.max(expectedCount(drawn), LEAST_SHARE_OF_USUAL_COUNT * usualCount));
}

/** The general part only guesses the rate, so it has less say in how many boundaries there are than in where. */
function bothOpinions(expert: Float64Array, general: Float64Array, expertShare: number): Float64Array {
  return drawnToCount(mixLogOdds(expert, general, expertShare), expectedCount(expert), expertShare);
}

/** Judges' tables differ only in whose phrases they score. */
function tableMaker(wording: Wording, candidates: Candidates, lexicon: Lexicon | undefined) {
  const { tokens } = candidates;
  const columns = wordingFeatures(wording, candidates, lexicon);
  const phrases = findPhrases(wording, tokens);
  return (weights: HashWeights | undefined): FeatureTable => ({
    rowCount: tokens.length,
    columns: { ...columns, ...(weights && phraseFeatures(wording, tokens, scorePhrases(phrases, weights))) },
  });
}

/** Each term's expected share of the tokens: partly as in this text, partly as in the language. */
export function termShares({ terms }: Wording, lexicon: Lexicon | undefined): Float32Array {
  const own = new Float32Array(terms.hashes.length);
  for (let token = 0; token < terms.ids.length; token++) own[terms.ids[token]] += 1 / terms.ids.length;
  if (!lexicon) return own;
  const usual = languageShares(lexicon, lookUp(lexicon.hashes, terms.hashes));
  return own.map((share, term) => (share + usual[term]) / 2);
}
