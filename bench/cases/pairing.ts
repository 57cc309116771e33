import { readCorpus } from "@storyseam/archive";
import type { LabelledRecording } from "@storyseam/core";
import type { Scores } from "@storyseam/evaluation";
import { train } from "@storyseam/segmenter";
import { type Bench, corpus } from "../bench.ts";
import type { Row } from "../row.ts";
import { audioAlone, readDev, scoreAll, scoreRow, textAlone } from "../scoring.ts";

const NAME = "reading-zh-audio";
const FOLD_COUNT = 4;
const INPUTS: Record<string, (recording: LabelledRecording) => LabelledRecording> = {
  "audio and text": (recording) => recording,
  "text alone": textAlone,
  "audio alone": audioAlone,
};

/** Thirteen recordings are too few to tell whether audio adds to text, so all are held out in turn. */
export async function* run(bench: Bench): AsyncGenerator<Row> {
  const all = [...(await readCorpus(corpus(bench, `${NAME}/train`))), ...(await readDev(bench, NAME))];
  const inputs = Object.entries(INPUTS).map(([name, keep]) => ({ name, keep, scores: [] as Scores[] }));
  for (let fold = 0; fold < FOLD_COUNT; fold++) {
    const heldOut = all.filter((_, index) => index % FOLD_COUNT === fold);
    const model = await train([{ name: NAME, recordings: all.filter((one) => !heldOut.includes(one)) }]);
    for (const { keep, scores } of inputs)
      scores.push(...(await scoreAll(heldOut.map(keep), { model, tolerance: 1 })));
  }
  for (const { name, scores } of inputs) yield scoreRow(`${NAME}, cross-validated, ${name}`, scores, "f1");
}
