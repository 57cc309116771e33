import { fitSparseLogistic, predictMargins } from "@storyseam/classifiers";
import { NO_PAUSE_LOG_ODDS } from "../blend.ts";
import type { Blend } from "../model/model.ts";
import { fitTrees, type Lessons } from "./expert.ts";
import { FOLD_COUNT, foldOf } from "./rows.ts";

/**
 * Learns how to add up wording and delivery, from scores that each gave to recordings it had not seen.
 * `deliveryOf` gives those of a text's pauses, or undefined for a text without audio.
 */
export function fitBlend(
  lessons: Lessons,
  deliveryOf: (text: number) => Float64Array | undefined,
  seed: number,
): Blend {
  const { examples, tables, labels } = lessons;
  const textCount = examples[examples.length - 1].text + 1;
  const rows = { values: [] as number[], labels: [] as number[], weights: [] as number[] };
  for (let fold = 0; fold < FOLD_COUNT; fold++) {
    const isHeldOut = (index: number) => foldOf(examples[index].text, textCount) === fold;
    const rest = <Item>(items: readonly Item[]) => items.filter((_, index) => !isHeldOut(index));
    const trees = fitTrees(rest(tables), rest(labels), seed);
    for (const [index, { text, isOriginal, candidates }] of examples.entries()) {
      const delivery = isOriginal && isHeldOut(index) && deliveryOf(text);
      if (!delivery) continue;
      const wording = predictMargins(trees, { rowCount: candidates.tokens.length, columns: tables[index] });
      for (const [row, pause] of candidates.pauses.entries()) {
        rows.values.push(wording[row], Math.max(delivery[pause] ?? -Infinity, NO_PAUSE_LOG_ODDS));
        rows.labels.push(labels[index].labels[row]);
        rows.weights.push(labels[index].weights[row]);
      }
    }
  }
  const { weights, bias } = fitSparseLogistic(
    {
      offsets: Int32Array.from({ length: rows.labels.length + 1 }, (_, row) => 2 * row),
      indices: Int32Array.from(rows.values, (_, entry) => entry % 2),
      values: Float32Array.from(rows.values),
      columnCount: 2,
    },
    Uint8Array.from(rows.labels),
    { weights: rows.weights, l2: 5, tolerance: 1e-7 },
  );
  return { wording: weights[0], delivery: weights[1], bias };
}
