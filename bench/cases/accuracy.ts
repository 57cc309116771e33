import { readCorpus } from "@storyseam/archive";
import type { LabelledRecording } from "@storyseam/core";
import { poolScores } from "@storyseam/evaluation";
import { Converter } from "opencc-js";
import { type Bench, corpus } from "../bench.ts";
import type { Row } from "../row.ts";
import { audioAlone, CORPORA, type CorpusName, readDev, scoreAll, scoreRow, textAlone } from "../scoring.ts";

const TARGETS: Record<CorpusName, { f1: number; pk?: number }> = {
  "news-en-audio": { f1: 0.97 },
  "reading-zh-audio": { f1: 0.67 },
  "news-zh": { f1: 0.94 },
  "podcasts-zh": { f1: 0.5, pk: 0.37 },
  "podcasts-en": { f1: 0.7 },
  "meetings-ami": { f1: 0.62, pk: 0.24 },
  "meetings-icsi": { f1: 0.58, pk: 0.23 },
};
const BENCHMARK_PK = { choi: 0.08, "lectures-physics": 0.3, clinical: 0.32, "meetings-zh": undefined };

const toTraditional = Converter({ from: "cn", to: "tw" });

/** As a recogniser might give it: no punctuation, and in every other file traditional script. */
function degraded(recording: LabelledRecording, index: number): LabelledRecording {
  if (recording.transcript?.kind !== "untimed") return recording;
  const lines = recording.transcript.lines.map((line) => {
    const text = line.text.replace(/\p{P}/gu, "");
    return { ...line, text: index % 2 ? toTraditional(text) : text };
  });
  return { ...recording, transcript: { kind: "untimed", lines } };
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  let genreGain = -Infinity;
  for (const name of Object.keys(CORPORA) as CorpusName[]) {
    const { tolerance, genre } = CORPORA[name];
    const { f1, pk } = TARGETS[name];
    const recordings = await readDev(bench, name);
    const scores = await scoreAll(recordings, { tolerance });
    yield scoreRow(name, scores, "f1", f1);
    if (tolerance > 1) yield scoreRow(name, scores, "pk", pk);
    const named = await scoreAll(recordings, { tolerance, genre });
    genreGain = Math.max(genreGain, poolScores(named).f1 - poolScores(scores).f1);
    if (recordings[0].audio) {
      const heard = await scoreAll(recordings.map(audioAlone), { tolerance });
      yield scoreRow(`${name}, audio alone`, heard, "f1", genre === "news" ? f1 : undefined);
      yield scoreRow(`${name}, text alone`, await scoreAll(recordings.map(textAlone), { tolerance }), "f1");
    }
    if (name === "news-zh")
      yield scoreRow(
        `${name}, bare and half traditional`,
        await scoreAll(recordings.map(degraded), { tolerance }),
        "f1",
        0.9,
      );
  }
  yield {
    what: "The most F1 that naming the genre gains",
    figure: genreGain,
    target: { of: "figure", atMost: 0.02 },
  };
  for (const [name, pk] of Object.entries(BENCHMARK_PK)) {
    const recordings = await readCorpus(corpus(bench, `${name}/benchmark`));
    yield scoreRow(
      `${name}, count given`,
      await scoreAll(recordings, { tolerance: 0, isCountGiven: true }),
      "pk",
      pk,
    );
  }
}
