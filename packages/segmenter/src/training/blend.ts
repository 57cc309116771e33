import { fitSparseLogistic } from "@storyseam/classifiers";
import { deliveryAt } from "../blend.ts";
import { logOddsBy } from "../judge.ts";
import type { Blend } from "../model/model.ts";
import type { Lessons } from "./expert.ts";
import { fitWording, type Schooling } from "./judge.ts";
import { FOLD_COUNT, foldOf } from "./rows.ts";

/**
 * Learns how to add up wording and delivery, from scores that each gave to recordings it had not seen.
 * `deliveryOf` gives those of a text's pauses, or undefined for a text without audio.
 */
export async function fitBlend(
  lessons: Lessons,
  deliveryOf: (text: number) => Float64Array | undefined,
  schooling: Schooling,
): Promise<Blend> {
  const { examples, tables, labels } = lessons;
  const textCount = examples[examples.length - 1].text + 1;
  const rows = { values: [] as number[], labels: [] as number[], weights: [] as number[] };
  for (let fold = 0; fold < FOLD_COUNT; fold++) {
    const isHeldOut = (index: number) => foldOf(examples[index].text, textCount) === fold;
    const rest = <Item>(items: readonly Item[]) => items.filter((_, index) => !isHeldOut(index));
    const classifier = await fitWording(rest(tables), rest(labels), schooling);
    for (const [index, { text, isOriginal, candidates }] of examples.entries()) {
      const delivery = isOriginal && isHeldOut(index) && deliveryOf(text);
      if (!delivery) continue;
      const wording = logOddsBy(classifier, { rowCount: candidates.tokens.length, columns: tables[index] });
      for (const [row, heard] of deliveryAt(candidates.pauses, delivery).entries()) {
        rows.values.push(wording[row], heard);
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
