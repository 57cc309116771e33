import type { FeatureTable } from "@storyseam/core";
import { MOST_ROWS, Passes } from "./passes.ts";
import { rowWidth, type Scaling, scaled } from "./scaling.ts";

/** Small recurrent networks, whose log-odds are averaged. Unlike a classifier, they read a table's rows in order. */
export interface SequenceNetwork extends Scaling {
  kind: "sequence";
  /** Each network's parameters. */
  members: number[][];
  bias: number;
}

/** A piece of a long table is read with this many more rows on each side. */
const CONTEXT_ROWS = 256;

const passesByWidth = new Map<number, Passes>();

/** Each row's log-odds, in the light of the rows before and after it. A column that the table lacks is missing. */
export function predictSequence(network: SequenceNetwork, table: FeatureTable): Float64Array {
  const { rowCount } = table;
  const width = rowWidth(network);
  const rows = scaled(network, table);
  const passes = passesByWidth.get(width) ?? new Passes(width);
  passesByWidth.set(width, passes);
  const margins = new Float64Array(rowCount).fill(network.bias);
  for (const member of network.members) {
    passes.parameters.set(member);
    for (let first = 0; first < rowCount; ) {
      const from = Math.max(0, first - CONTEXT_ROWS);
      const to = Math.min(rowCount, from + MOST_ROWS);
      const piece = passes.forward(rows.subarray(from * width, to * width));
      for (const end = to < rowCount ? to - CONTEXT_ROWS : to; first < end; first++)
        margins[first] += piece[first - from] / network.members.length;
    }
  }
  return margins;
}
