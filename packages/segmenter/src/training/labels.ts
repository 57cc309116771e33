import type { EventLabels } from "@storyseam/classifiers";
import type { Reference } from "@storyseam/core";
import { isLooseStory } from "../rate.ts";
import { firstAtLeast, nearest, quantile } from "../sorted.ts";

/** An earlier model's log-odds must be this much higher to move a label to the edge of its reach. */
const PULL = 3;
/** A candidate near a boundary that is not the one meant is only a weak example of a non-boundary. */
const NEAR_WEIGHT = 0.3;

/** What a classifier is to learn of each candidate. A row of weight 0 is neither a boundary nor not one. */
export interface Labels {
  labels: Uint8Array;
  weights: Float32Array;
}

export interface LabelOptions {
  /** A candidate this near a reference boundary may be the one that it means. */
  reach: number;
  /** Each candidate's log-odds by an earlier model, which then has a say in which one is meant. */
  hints?: ArrayLike<number>;
}

/** Whether references were marked by ear, some seconds off. Marks by line are exact. */
export function areLoose(recordings: readonly { seconds: number; reference: Reference }[]): boolean {
  const lengths = recordings.map(({ seconds, reference }) => seconds / (reference.boundaries.length + 1));
  return recordings[0].reference.unit === "second" && isLooseStory(quantile(lengths, 0.5));
}

/** The reach for {@link labelCandidates}. */
export function reachOf(reference: Reference, isLoose: boolean): number {
  return isLoose ? 25 : exactReach(reference);
}

/** Labels the candidates at `places`, which ascend and are in the reference's unit. */
export function labelCandidates(
  places: ArrayLike<number>,
  reference: Reference,
  options: LabelOptions,
): Labels {
  const { reach, hints } = options;
  const labels = new Uint8Array(places.length);
  const weights = Float32Array.from(knownRows(places, reference));
  for (const boundary of reference.boundaries) {
    const [from, to] = around(places, boundary, reach);
    if (from === to) continue;
    let meant = nearest(places, boundary);
    if (hints) {
      const fit = (row: number) => hints[row] - (PULL * Math.abs(places[row] - boundary)) / reach;
      for (let row = from; row < to; row++) if (fit(row) > fit(meant)) meant = row;
    }
    for (let row = from; row < to; row++) if (!labels[row]) weights[row] *= NEAR_WEIGHT;
    labels[meant] = 1;
    weights[meant] = 1;
  }
  return { labels, weights };
}

/** Marks by ear are mostly within a few seconds of the sentence that they mean, and now and then half a minute off. */
const LOOSE = {
  reach: 35,
  likelihood: (seconds: number) => Math.exp(-seconds / 4) + 0.15 * Math.exp(-seconds / 20),
};

/** Labels that leave it open which of the candidates near each boundary is meant. */
export function labelEvents(places: ArrayLike<number>, reference: Reference, isLoose: boolean): EventLabels {
  const { reach, likelihood } = isLoose
    ? LOOSE
    : { reach: exactReach(reference), likelihood: (distance: number) => Math.exp(-3 * distance) };
  const known = knownRows(places, reference);
  const boundaries = [...new Set(reference.boundaries)];
  const events = boundaries.flatMap((boundary, index) => {
    const [from, to] = around(places, boundary, reach);
    const midway = (other: number) => firstAtLeast(places, (boundary + other) / 2);
    const first = Math.max(from, midway(boundaries[index - 1] ?? -Infinity));
    const length = Math.min(to, midway(boundaries[index + 1] ?? Infinity)) - first;
    if (length <= 0) return [];
    known.fill(1, first, first + length);
    return {
      first,
      likelihoods: Array.from({ length }, (_, at) => likelihood(Math.abs(places[first + at] - boundary))),
    };
  });
  return { events, known };
}

/** How near a candidate must be to an exact mark: a second, or the very line. */
function exactReach({ unit }: Reference): number {
  return unit === "second" ? 1 : 0;
}

/** 1 for each candidate that the reference says something of. */
function knownRows(places: ArrayLike<number>, reference: Reference): Uint8Array {
  const { uncertain = [], start = -Infinity, end = Infinity } = reference;
  const known = new Uint8Array(places.length).fill(1);
  known.fill(0, 0, around(places, start, exactReach(reference))[1]);
  known.fill(0, firstAtLeast(places, end));
  for (const place of uncertain) known.fill(0, ...around(places, place, exactReach(reference)));
  return known;
}

function around(places: ArrayLike<number>, place: number, distance: number): [number, number] {
  return [firstAtLeast(places, place - distance), firstAtLeast(places, place + distance + 1e-6)];
}
