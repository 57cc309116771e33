import { ramp } from "./ramp.ts";
import {
  countBetween,
  decisiveness,
  drawnToCount,
  expectedCount,
  usualBoundaryCount,
  withExpectedCount,
} from "./rate.ts";

/** The log-odds by delivery of a candidate that no pause precedes. */
const NO_PAUSE_LOG_ODDS = -7;

/** The silences of meetings are at most about so clear-cut, and the pauses of bulletins at least so. */
const DECISIVENESS = { ofTalk: 0.68, ofNews: 0.82 };

/** Each candidate's log-odds by delivery, given its pause. */
export function deliveryAt(pauses: Int32Array, ofPauses: Float64Array): Float64Array {
  return Float64Array.from(pauses, (pause) => Math.max(ofPauses[pause] ?? -Infinity, NO_PAUSE_LOG_ODDS));
}

/**
 * How far to trust delivery, from 0 to 1. In an edited bulletin a few pauses stand clear of all others, and
 * tell both where the stories are and how many. In conversation, long pauses are only a hint.
 */
function trustInDelivery(logOdds: Float64Array): number {
  return ramp(decisiveness(logOdds), DECISIVENESS.ofTalk, DECISIVENESS.ofNews);
}

/** A recording up to the first length is taken to be like the bulletins and readings that delivery was learned from. */
const FAMILIAR_SECONDS = { surely: 900, never: 1500 };

/** From 1, for a recording no longer than those, to 0. */
export function familiarity(seconds: number): number {
  return ramp(seconds, FAMILIAR_SECONDS.never, FAMILIAR_SECONDS.surely);
}

/** Delivery's log-odds by themselves. Unless they are trusted, a long recording gets the usual number of boundaries. */
export function deliveryAlone(logOdds: Float64Array, seconds: number): Float64Array {
  const pull = (1 - familiarity(seconds)) * (1 - trustInDelivery(logOdds));
  return drawnToCount(logOdds, usualBoundaryCount(seconds), pull);
}

/**
 * Each side counts by how clear-cut it is, and the number of boundaries is that of the side that is trusted.
 * `leastDelivery` is its weight when it is only a hint.
 */
export function blended(
  wording: Float64Array,
  delivery: Float64Array,
  { leastDelivery, leastTrust }: { leastDelivery: number; leastTrust: number },
): { logOdds: Float64Array; weights: { wording: number; delivery: number } } {
  const [wordingCount, deliveryCount] = [wording, delivery].map(expectedCount);
  // A few clear breaks in a long talk are boundaries, but not all of them.
  const coverage = Math.min(1, deliveryCount / wordingCount) || 0;
  const trust = Math.max(trustInDelivery(delivery), leastTrust) * coverage ** 2;
  const takeover = trust * (1 - trustInDelivery(wording));
  const weights = { wording: 1 - 0.6 * takeover, delivery: leastDelivery + (0.9 - leastDelivery) * trust };
  const logOdds = withExpectedCount(
    wording.map((value, row) => weights.wording * value + weights.delivery * delivery[row]),
    countBetween(wordingCount, deliveryCount, takeover),
  );
  return { logOdds, weights };
}
