import type { Reference } from "@storyseam/core";
import { firstAtLeast, nearest } from "../sorted.ts";
import { TRAINING } from "../tuning.ts";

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

/** Labels the candidates at `places`, which ascend and are in the reference's unit. */
export function labelCandidates(
  places: ArrayLike<number>,
  reference: Reference,
  options: LabelOptions,
): Labels {
  const { reach, hints } = options;
  const { boundaries, uncertain = [], start = -Infinity, end = Infinity } = reference;
  const labels = new Uint8Array(places.length);
  const weights = new Float32Array(places.length).fill(1);
  const around = (place: number, distance: number): [number, number] => [
    firstAtLeast(places, place - distance),
    firstAtLeast(places, place + distance + 1e-6),
  ];
  const margin = reference.unit === "second" ? 1 : 0;
  weights.fill(0, 0, around(start, margin)[1]);
  weights.fill(0, firstAtLeast(places, end));
  for (const place of uncertain) weights.fill(0, ...around(place, margin));

  for (const boundary of boundaries) {
    const [from, to] = around(boundary, reach);
    if (from === to) continue;
    let meant = nearest(places, boundary);
    if (hints) {
      const fit = (row: number) => hints[row] - (TRAINING.pull * Math.abs(places[row] - boundary)) / reach;
      for (let row = from; row < to; row++) if (fit(row) > fit(meant)) meant = row;
    }
    for (let row = from; row < to; row++) if (!labels[row]) weights[row] *= TRAINING.near;
    labels[meant] = 1;
    weights[meant] = 1;
  }
  return { labels, weights };
}
