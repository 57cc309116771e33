import { segment } from "@storyseam/segmenter";
import type { Bench } from "../bench.ts";
import type { Row } from "../row.ts";
import { CORPORA, type CorpusName, readDev } from "../scoring.ts";

const EDGES = [0, 0.4, 0.6, 0.8, 0.95, 1.01];

/** How often a boundary has a true one within its corpus's tolerance, by the confidence that it was given. */
export async function* run(bench: Bench): AsyncGenerator<Row> {
  const found: { confidence: number; isRight: boolean }[] = [];
  for (const name of Object.keys(CORPORA) as CorpusName[]) {
    for (const recording of await readDev(bench, name)) {
      const { boundaries, start: first = -Infinity, end = Infinity } = recording.reference;
      for (const { start, line = 0, confidence } of (await segment(recording)).stories.slice(1)) {
        const place = start ?? line;
        const isRight = boundaries.some((boundary) => Math.abs(boundary - place) <= CORPORA[name].tolerance);
        if (place > first + 1 && place < end) found.push({ confidence, isRight });
      }
    }
  }
  for (const [index, high] of EDGES.slice(1).entries()) {
    const bin = found.filter(({ confidence }) => confidence >= EDGES[index] && confidence < high);
    yield {
      what: `Right, of ${bin.length} with confidence from ${EDGES[index]}`,
      figure: bin.filter(({ isRight }) => isRight).length / bin.length,
      peer: {
        name: "mean confidence",
        figure: bin.reduce((sum, { confidence }) => sum + confidence, 0) / bin.length,
      },
    };
  }
}
