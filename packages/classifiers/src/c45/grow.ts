import { thresholdBetween } from "../rounding.ts";
import { type Cases, divideCases, leafErrors, type Node } from "./cases.ts";
import { bestCut, type Cut, ROUNDING } from "./cuts.ts";
import { rowsByValue } from "./sorting.ts";

/** Far deeper than a useful tree, and shallow enough for pruning and drawing to recurse. */
const MAX_DEPTH = 500;

/** How far, in bits, a gain may fall short of the mean and still count as reaching it. */
const GAIN_SLACK = 1e-3;

/** Divides the cases until they are pure or no test gains. Columns are sorted once, and stay so in each branch. */
export function growTree(
  columns: Float32Array[],
  labels: Uint8Array,
  all: Cases,
  minLeafWeight: number,
): Node {
  const weightOfRow = new Float64Array(labels.length);
  const leaf = ({ total, positive }: Cases): Node => ({ total, positive });
  const root = leaf(all);
  const pending = [
    { node: root, cases: all, depth: 0, orders: columns.map((values) => rowsByValue(values, all.rows)) },
  ];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, cases, depth, orders } = next;
    for (let at = 0; at < cases.rows.length; at++) weightOfRow[cases.rows[at]] = cases.weights[at];
    const context = { labels, weightOfRow, total: cases.total, minLeafWeight };
    const chosen = chooseCut(orders.map((sorted, column) => bestCut(columns[column], sorted, context)));
    if (!chosen) continue;

    const { column } = chosen;
    const threshold = thresholdBetween(chosen.low, chosen.high);
    const { sides, missingLeft } = divideCases(cases, columns[column], threshold, labels);
    const children: [Node, Node] = [leaf(sides[0]), leaf(sides[1])];
    node.test = { column, threshold, missingLeft, children };
    sides.forEach((side, at) => {
      if (depth + 1 === MAX_DEPTH || leafErrors(side) < ROUNDING) return;
      const kept = keepRows(orders, cases.rows, side.rows, weightOfRow);
      pending.push({ node: children[at], cases: side, depth: depth + 1, orders: kept });
    });
  }
  return root;
}

/** The best gain ratio among the cuts of at least the mean gain, since the ratio alone favours lopsided cuts. */
function chooseCut(byColumn: (Cut | undefined)[]) {
  const cuts = byColumn.flatMap((cut, column) => (cut ? [{ ...cut, column }] : []));
  if (cuts.length === 0) return undefined;
  const meanGain = cuts.reduce((sum, { gain }) => sum + gain, 0) / cuts.length;
  return cuts
    .filter(({ gain }) => gain >= meanGain - GAIN_SLACK)
    .reduce((best, cut) => (cut.gainRatio > best.gainRatio + ROUNDING ? cut : best));
}

/** Each of a parent's orders with only a child's rows. `marks` is overwritten at the parent's rows. */
function keepRows(orders: Int32Array[], parent: Int32Array, child: Int32Array, marks: Float64Array) {
  for (let at = 0; at < parent.length; at++) marks[parent[at]] = 0;
  for (let at = 0; at < child.length; at++) marks[child[at]] = 1;
  // Every row is written and only a kept one is stepped past, which spares a branch and needs a spare place.
  const kept = new Int32Array(orders.length * child.length + 1);
  let end = 0;
  return orders.map((sorted) => {
    const start = end;
    let next = start;
    for (let at = 0; at < sorted.length; at++) {
      kept[next] = sorted[at];
      next += marks[sorted[at]] | 0;
    }
    end = next;
    return kept.subarray(start, end);
  });
}
