import type { ReadOptions } from "@storyseam/formats";
import { bundledModel, train, writeModel } from "@storyseam/segmenter";
import { readMarks } from "../chapters/marks.ts";
import { writeOutput } from "../files/output.ts";
import { type LabelledFiles, readAllLabelled } from "../learning/corpus.ts";
import { loadModel } from "../learning/models.ts";
import type { RecordingFiles } from "../recordings/pairing.ts";
import { forStep, type Reporting } from "../reporting.ts";

interface AdaptOrder {
  /** Each has its edits as its first reference. */
  reviewed: RecordingFiles[];
  /** The model file to start from, if not the bundled model. */
  from?: string;
  reading: ReadOptions;
  out: string;
}

/** Writes a model that is adapted to the reviewed recordings, in place of any earlier one. */
export async function adaptModel(order: AdaptOrder, reporting: Reporting): Promise<void> {
  const labelled: LabelledFiles[] = [];
  for (const files of order.reviewed) {
    const { reference, path } = await readMarks(files.references[0], {});
    labelled.push({ ...files, reference, referencePath: path });
  }
  const recordings = await readAllLabelled(labelled, { ...order.reading, ...forStep(reporting, 0, 2) });
  const { onProgress } = forStep(reporting, 1, 2);
  const model = await train([{ name: "reviewed", recordings }], {
    from: (await loadModel(order.from)) ?? (await bundledModel()),
    onProgress: (fraction) => onProgress?.(fraction, "Training"),
  });
  await writeOutput(order.out, writeModel(model), { force: true });
}
