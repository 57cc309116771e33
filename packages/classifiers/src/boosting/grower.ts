import { rounded } from "../rounding.ts";
import { addToRows, singleLeaf, splitLeaf, type Tree } from "../tree.ts";
import { type BinnedTable, MISSING_BIN } from "./bins.ts";
import { HistogramBuilder, subtractHistogram } from "./histogram.ts";
import {
  type BinSplit,
  type Bounds,
  bestSplit,
  newtonStep,
  packedStep,
  type SplitRules,
} from "./split-search.ts";

/** How large a tree may grow, and how much of it is kept. */
export interface GrowthLimits {
  maxLeaves: number;
  maxDepth: number;
  learningRate: number;
}

/** The rows that one tree learns from, and the others, whose margins it must move too. */
export interface RowSample {
  sampled: Int32Array;
  unsampled: Int32Array;
}

interface Leaf extends RowSample {
  node: number;
  depth: number;
  sum: number;
  bounds: Bounds;
  histogram: Float64Array;
  split: BinSplit | undefined;
}

/** A leaf of confident mistakes has almost no curvature, and its Newton step would overshoot wildly. */
const MAX_STEP = 10;

/** Grows trees best leaf first, reusing its buffers from one tree to the next. */
export class TreeGrower {
  private readonly table: BinnedTable;
  private readonly limits: GrowthLimits;
  private readonly margins: Float64Array;
  private readonly scratch: Int32Array;
  private readonly histograms: HistogramBuilder;

  constructor(table: BinnedTable, margins: Float64Array, limits: GrowthLimits) {
    this.table = table;
    this.margins = margins;
    this.limits = limits;
    this.scratch = new Int32Array(margins.length);
    this.histograms = new HistogramBuilder(table.byColumn, margins.length);
  }

  /** Grows a tree and adds its output to the margins. The sample's rows are left in another order. */
  grow({ sampled, unsampled }: RowSample, rules: SplitRules): Tree {
    const tree = singleLeaf();
    const sum = rules.gradients.packedTotal;
    const bounds = { lowest: -MAX_STEP, highest: MAX_STEP };
    this.histograms.select(rules.columns);
    const histogram = this.histograms.build(sampled, rules.gradients.packed, 0);
    const split = this.limits.maxDepth > 0 ? bestSplit(histogram, sum, bounds, rules) : undefined;
    const leaves: Leaf[] = [{ sampled, unsampled, node: 0, depth: 0, sum, bounds, histogram, split }];

    while (leaves.length < this.limits.maxLeaves) {
      const best = leaves.reduce((a, b) => ((b.split?.gain ?? 0) > (a.split?.gain ?? 0) ? b : a));
      if (!best.split) break;
      const children = this.divide(tree, best, best.split, rules);
      if (best.depth + 1 < this.limits.maxDepth && leaves.length + 1 < this.limits.maxLeaves) {
        this.findSplits(children, leaves.length, rules);
      }
      leaves.splice(leaves.indexOf(best), 1, ...children);
    }
    this.setValues(tree, leaves, rules);
    return tree;
  }

  private divide(tree: Tree, parent: Leaf, split: BinSplit, rules: SplitRules): Leaf[] {
    const { column, bin } = split;
    const threshold = this.table.thresholds[column][bin];
    const left = splitLeaf(tree, parent.node, { column, threshold, missingLeft: Number(split.missingLeft) });
    const sampled = this.partition(parent.sampled, split);
    const unsampled = this.partition(parent.unsampled, split);
    const sums = [split.leftSum, parent.sum - split.leftSum];

    // Below a monotone split, the two sides keep to opposite sides of the middle of their outputs.
    const middle =
      (packedStep(sums[0], rules, parent.bounds) + packedStep(sums[1], rules, parent.bounds)) / 2;
    const below = { lowest: parent.bounds.lowest, highest: middle };
    const above = { lowest: middle, highest: parent.bounds.highest };
    const direction = rules.directions[column];
    const bounds = direction > 0 ? [below, above] : [above, below];

    return [0, 1].map((side) => ({
      sampled: sampled[side],
      unsampled: unsampled[side],
      node: left + side,
      depth: parent.depth + 1,
      sum: sums[side],
      bounds: direction === 0 ? parent.bounds : bounds[side],
      histogram: parent.histogram,
      split: undefined,
    }));
  }

  /** Both children start with their parent's histogram. Only the smaller one's rows need to be read. */
  private findSplits(children: Leaf[], spareSlot: number, rules: SplitRules): void {
    const [smaller, larger] = children.toSorted((a, b) => a.sampled.length - b.sampled.length);
    smaller.histogram = this.histograms.build(smaller.sampled, rules.gradients.packed, spareSlot);
    subtractHistogram(larger.histogram, smaller.histogram);
    for (const child of children) child.split = bestSplit(child.histogram, child.sum, child.bounds, rules);
  }

  /** Divides the rows in place. Each side stays ascending, so that memory is read in order. */
  private partition(rows: Int32Array, { column, bin, missingLeft }: BinSplit): Int32Array[] {
    const bins = this.table.byColumn[column];
    const right = this.scratch;
    // Adding 1 wraps the missing bin round to the front, so one comparison serves both directions.
    const shift = Number(missingLeft);
    const lastLeft = bin + shift;
    const mask = MISSING_BIN;
    let leftCount = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      rows[leftCount] = row;
      right[at - leftCount] = row;
      leftCount += Number(((bins[row] + shift) & mask) <= lastLeft);
    }
    rows.set(right.subarray(0, rows.length - leftCount), leftCount);
    return [rows.subarray(0, leftCount), rows.subarray(leftCount)];
  }

  private setValues(tree: Tree, leaves: Leaf[], { gradients, l2 }: SplitRules): void {
    const { value, left } = tree;
    const hessians = new Float64Array(value.length);
    for (const { node, sampled, unsampled, bounds } of leaves) {
      hessians[node] = sumAt(gradients.hessian, sampled);
      const step = newtonStep(sumAt(gradients.gradient, sampled), hessians[node], l2, bounds);
      value[node] = rounded(this.limits.learningRate * step);
      for (const rows of [sampled, unsampled]) addToRows(this.margins, rows, 0, rows.length, value[node]);
    }
    for (let node = value.length - 1; node >= 0; node--) {
      const child = left[node];
      if (child === 0) continue;
      hessians[node] = hessians[child] + hessians[child + 1];
      const total = hessians[child] * value[child] + hessians[child + 1] * value[child + 1];
      value[node] = rounded(total / hessians[node]);
    }
  }
}

function sumAt(values: Float64Array, rows: Int32Array): number {
  let sum = 0;
  for (let at = 0; at < rows.length; at++) sum += values[rows[at]];
  return sum;
}
