import { poolScores } from "@storyseam/evaluation";
import { bundledModel, type Model, readModel, writeModel } from "@storyseam/segmenter";
import type { Bench } from "../bench.ts";
import type { Row } from "../row.ts";
import { audioAlone, CORPORA, type CorpusName, readDev, scoreAll } from "../scoring.ts";

const OF_TEXT = [
  "phrase",
  "cue",
  "vocabulary",
  "topic",
  "speaker",
  "sentence|question",
  "position",
  "pause|pace",
];
const OF_AUDIO = ["pause", "pitch", "intensity", "voice"];

/** A model finds its columns by name, so with theirs changed, these families are missing from every table. */
function blindTo(families: string, model: Model): Model {
  return readModel(writeModel(model).replace(new RegExp(`"(${families})\\.`, "g"), '"hidden-$1.'));
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const model = await bundledModel();
  for (const name of Object.keys(CORPORA) as CorpusName[]) {
    if (name === "meetings-icsi") continue;
    const all = await readDev(bench, name);
    const [recordings, families] = all[0].audio ? [all.map(audioAlone), OF_AUDIO] : [all, OF_TEXT];
    const f1By = async (model: Model) =>
      poolScores(await scoreAll(recordings, { model, tolerance: CORPORA[name].tolerance })).f1;
    const peer = { name: "with all", figure: await f1By(model) };
    for (const family of families)
      yield {
        what: `${name} without ${family.replace("|", ", ")}, F1`,
        figure: await f1By(blindTo(family, model)),
        peer,
      };
  }
}
