import { fitSparseLogistic, type SparseLogisticOptions } from "@storyseam/classifiers";
import type { HashWeights, Phrases } from "../features/phrases.ts";
import type { Sample } from "./rows.ts";

/** A phrase must be near this many boundaries, or this many other candidates, to be worth a weight. */
const LEAST_BOUNDARIES = 2;
const LEAST_OTHERS = 12;

/** Learns which phrases open and close stories, by logistic regression on the sampled rows. */
export function fitPhrases(
  phrases: readonly Phrases[],
  samples: readonly Sample[],
  { mostPhrases = 60_000, ...options }: SparseLogisticOptions & { mostPhrases?: number } = {},
): HashWeights {
  const forEachRow = (visit: (hashes: Int32Array, label: number) => void) => {
    for (const [index, { rows, labels }] of samples.entries()) {
      const { offsets, hashes } = phrases[index];
      for (const [at, row] of rows.entries())
        visit(hashes.subarray(offsets[row], offsets[row + 1]), labels[at]);
    }
  };
  let entryCount = 0;
  forEachRow(({ length }) => {
    entryCount += length;
  });

  const table = new HashTable(entryCount);
  const support = new Int32Array(table.keys.length);
  const slots = new Int32Array(entryCount);
  let entry = 0;
  forEachRow((hashes, label) => {
    for (let at = 0; at < hashes.length; at++, entry++) {
      slots[entry] = table.slotOf(hashes[at]);
      support[slots[entry]] += label ? LEAST_OTHERS / LEAST_BOUNDARIES : 1;
    }
  });
  const kept: number[] = [];
  const columnOf = support.map((count, slot) => (count >= LEAST_OTHERS ? kept.push(slot) - 1 : -1));

  const offsets = [0];
  let used = 0;
  entry = 0;
  forEachRow(({ length }) => {
    for (const end = entry + length; entry < end; entry++) {
      if (columnOf[slots[entry]] >= 0) slots[used++] = columnOf[slots[entry]];
    }
    offsets.push(used);
  });
  const { weights, bias } = fitSparseLogistic(
    { offsets: Int32Array.from(offsets), indices: slots.subarray(0, used), columnCount: kept.length },
    Uint8Array.from(samples.flatMap(({ labels }) => labels)),
    { weights: samples.flatMap((sample) => sample.weights), l2: 30, tolerance: 1e-3, ...options },
  );
  const worth = kept.map((slot, column) => Math.abs(weights[column]) * support[slot] ** 0.3);
  const best = [...kept.keys()].sort((a, b) => worth[b] - worth[a]).slice(0, mostPhrases);
  return quantised(new Map(best.map((column) => [table.keys[kept[column]], weights[column]])), bias);
}

/** Weights by hash, rounded to a byte each. */
export function quantised(weights: ReadonlyMap<number, number>, bias: number): HashWeights {
  let greatest = 1e-9;
  for (const weight of weights.values()) greatest = Math.max(greatest, Math.abs(weight));
  const scale = greatest / 127;
  const steps = (hash: number) => Math.round((weights.get(hash) ?? 0) / scale);
  const hashes = Int32Array.from(weights.keys())
    .filter((hash) => steps(hash) !== 0)
    .sort();
  return { hashes, weights: Int8Array.from(hashes, steps), scale, bias };
}

/** Gives each distinct hash a slot. A Map would be too slow, and holds too few. */
class HashTable {
  readonly keys: Int32Array;

  constructor(most: number) {
    this.keys = new Int32Array(2 ** Math.ceil(Math.log2(1.1 * most + 2)));
  }

  slotOf(hash: number): number {
    const mask = this.keys.length - 1;
    let slot = hash & mask;
    while (this.keys[slot] !== 0 && this.keys[slot] !== hash) slot = (slot + 1) & mask;
    this.keys[slot] = hash;
    return slot;
  }
}
