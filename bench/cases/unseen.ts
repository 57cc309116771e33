import { readCorpus } from "@storyseam/archive";
import { poolScores } from "@storyseam/evaluation";
import { type Corpus, train } from "@storyseam/segmenter";
import { adaptingRows } from "../adapting.ts";
import { type Bench, corpus } from "../bench.ts";
import type { Row } from "../row.ts";
import { CORPORA, type CorpusName, readDev, scoreAll, scoreRow } from "../scoring.ts";

/** Each model takes minutes to train even so. */
const MOST_RECORDINGS = 120;
const KINDS: CorpusName[][] = [
  ["podcasts-zh"],
  ["podcasts-en"],
  ["meetings-ami", "meetings-icsi"],
  ["news-zh", "news-en-audio"],
];
/** `adaptation` has the shows of the first, and the second has too few recordings. */
const NOT_ADAPTED: CorpusName[] = ["podcasts-zh", "news-en-audio"];

/** Stands in for a kind of speech that no corpus has, by training a model without it. */
export async function* run(bench: Bench): AsyncGenerator<Row> {
  const corpora: Corpus[] = [];
  for (const [name, { genre }] of Object.entries(CORPORA)) {
    const all = await readCorpus(corpus(bench, `${name}/train`));
    const step = Math.ceil(all.length / (MOST_RECORDINGS * bench.scale));
    corpora.push({ name, genre, recordings: all.filter((_, index) => index % step === 0) });
  }
  for (const kind of KINDS) {
    const model = await train(corpora.filter(({ name }) => !kind.includes(name as CorpusName)));
    for (const name of kind) {
      const recordings = await readDev(bench, name);
      const options = { model, tolerance: CORPORA[name].tolerance };
      const told = poolScores(await scoreAll(recordings, { ...options, isCountGiven: true }));
      const row = scoreRow(`${name}, never trained on`, await scoreAll(recordings, options), "f1", 0.5);
      yield { ...row, peer: { name: "count given", figure: told.f1 } };
      if (!NOT_ADAPTED.includes(name))
        yield* adaptingRows(`${name}, never trained on`, [recordings], options);
    }
  }
}
