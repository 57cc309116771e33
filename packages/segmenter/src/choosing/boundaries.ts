import type { Analysis } from "../analysis.ts";
import { decode } from "../decoding/decode.ts";
import { toleranceOf } from "../decoding/gains.ts";
import { rulesOf } from "../decoding/limits.ts";
import { sameBoundaryReach } from "../describing/places.ts";
import { expectedCount } from "../rate.ts";
import { firstAtLeast } from "../sorted.ts";
import { withPlaces } from "./added-places.ts";
import { type Demands, ROUNDING } from "./controls.ts";

/** A kept boundary is as good as certain, which its neighbours' lengths and gains must know. */
const KEPT_LOG_ODDS = 6;
/** What a candidate loses for being a kept or forbidden boundary over again, a few words off. */
const ECHO_PENALTY = 5;
const LEAST_ECHO_SHARE = 0.03;

/** The positions of the best boundaries among the candidates and `added`; undefined if none meet the demands. */
export function findBoundaries(
  original: Analysis,
  demands: Demands,
  added: readonly number[],
): number[] | undefined {
  const { count, minLength, maxLength } = demands;
  const analysis = withPlaces(original, [...demands.kept, ...added]);
  const { places, span } = analysis;
  const around = (position: number, reach: number) =>
    Array.from(
      places.subarray(
        firstAtLeast(places, position - reach),
        firstAtLeast(places, position + reach + ROUNDING),
      ),
      (place) => firstAtLeast(places, place),
    );
  const kept = new Set(demands.kept.map((position) => firstAtLeast(places, position)));
  const forbidden = new Set(
    demands.forbidden.flatMap((position) => around(position, sameBoundaryReach(analysis))),
  );
  const allowedCount = places.length - [...forbidden].filter((candidate) => !kept.has(candidate)).length;
  if (count !== undefined && count - 1 > allowedCount) return undefined;

  const logOdds = analysis.logOdds.slice();
  const meanLength = (span.end - span.start) / (count ?? expectedCount(logOdds) + 1);
  const echoReach = Math.max(
    sameBoundaryReach(analysis),
    toleranceOf(analysis.decoding.slack, meanLength),
    LEAST_ECHO_SHARE * meanLength,
  );
  const echoes = [...demands.kept, ...demands.forbidden].flatMap((position) => around(position, echoReach));
  for (const candidate of echoes)
    logOdds[candidate] = Math.min(analysis.logOdds[candidate], 0) - ECHO_PENALTY;
  for (const candidate of kept) logOdds[candidate] = KEPT_LOG_ODDS;

  const rules = rulesOf(analysis, { minLength, maxLength, kept, forbidden });
  const choice = decode({ ...analysis, logOdds }, rules, count === undefined ? undefined : count - 1);
  return choice?.chosen.map((candidate) => places[candidate]);
}
