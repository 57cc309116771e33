import type { Frames, TimeSpan } from "@storyseam/core";
import type { Source } from "./analysis.ts";
import { deliveryFeatures, measureTones, toneFeatures } from "./features/delivery.ts";
import { logOddsBy } from "./judge.ts";
import { bundledParts } from "./model/bundled.ts";
import type { PartSource } from "./model/model.ts";
import type { Wording } from "./wording.ts";

export interface DeliveryScores {
  /** For each pause. */
  logOdds: Float64Array;
  source: Source;
  notes: string[];
}

/** Scores the pauses between stretches of speech by how they are spoken. The wording gives Mandarin's tones. */
export async function scoreDelivery(
  { speech, audio, wording }: { speech: TimeSpan[]; audio?: Frames; wording?: Wording },
  parts: PartSource,
): Promise<DeliveryScores> {
  const own = await parts("delivery", "all");
  const part = own ?? (await bundledParts("delivery", "all"));
  if (!part) throw new Error("the bundled model has no delivery part");
  const { classifier, tones } = part;
  const { table, speakerOf } = deliveryFeatures(speech, audio);
  const tonal = tones && audio && speakerOf && (await measureTones({ audio, speech, speakerOf, wording }));
  if (tonal) Object.assign(table.columns, toneFeatures(tonal, tones));
  return {
    logOdds: logOddsBy(classifier, table),
    source: { classifier, table, weight: 1 },
    notes: own || !audio ? [] : ["the model has learned from no audio, so the bundled one judges the pauses"],
  };
}
