import type { FeatureTable } from "@storyseam/core";
import type { Source } from "./analysis.ts";
import type { Columns } from "./features/columns.ts";
import { judge } from "./judge.ts";
import type { ExpertPart, GeneralPart } from "./model/model.ts";
import { ramp } from "./ramp.ts";
import { countBetween, decisiveness, expectedCount, usualBoundaryCount } from "./rate.ts";

/** What one part makes of the candidates. */
interface Opinion {
  logOdds: Float64Array;
  source: Omit<Source, "weight">;
  /** How many boundaries it expects, once that is tempered by what is usual. */
  count: number;
  /** Whether its boundaries are at the very sentence, or only near. */
  isExact: boolean;
}

/** Text does not tell how finely people would divide a long talk, so the count is drawn part of the way to the usual. */
const PULL_TO_USUAL_COUNT = { general: 0.8, expert: 0.35 };
/** The general part finds talk at most about so clear-cut, and news at least so. */
const DECISIVENESS = { ofTalk: 0.4, ofNews: 0.6 };

/** It starts from the usual count, which holds unless the stories are so clear-cut that they can be counted. */
export function generalOpinion(general: GeneralPart, table: FeatureTable, seconds: number): Opinion {
  const usual = usualBoundaryCount(seconds);
  const logOdds = judge(general, table, Math.log(usual / table.rowCount));
  const found = expectedCount(logOdds);
  const counted = expectedCount(logOdds.map((value) => value + Math.log(found / usual)));
  const clarity = ramp(decisiveness(logOdds), DECISIVENESS.ofTalk, DECISIVENESS.ofNews);
  return {
    logOdds,
    source: { classifier: general.classifier, table },
    count: countBetween(countBetween(found, usual, PULL_TO_USUAL_COUNT.general), counted, clarity),
    isExact: clarity > 0.5,
  };
}

/** `heard` holds the features of the audio, for an expert that has learned them. */
export function expertOpinion(
  expert: ExpertPart,
  written: FeatureTable,
  seconds: number,
  heard: Columns | undefined,
): Opinion {
  const own = { ...expert, ...(heard && expert.heard) };
  const table = { ...written, columns: { ...written.columns, ...heard } };
  const logOdds = judge(own, table);
  const found = expectedCount(logOdds);
  return {
    logOdds,
    source: { classifier: own.classifier, table },
    count: expert.storiesInHour
      ? countBetween(found, usualBoundaryCount(seconds, expert.storiesInHour), PULL_TO_USUAL_COUNT.expert)
      : found,
    isExact: !expert.storiesInHour,
  };
}
