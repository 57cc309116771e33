import type { LabelledRecording } from "@storyseam/core";
import { poolScores, type Scores } from "@storyseam/evaluation";
import { bundledModel, train } from "@storyseam/segmenter";
import type { Bench } from "../bench.ts";
import type { Row } from "../row.ts";
import { readDev, scoreAll } from "../scoring.ts";

const LESSON_COUNT = 5;

/** Missed boundaries and false ones. */
function errorCount(scores: Scores[]): number {
  const { referenceCount, foundCount, matchedCount } = poolScores(scores);
  return referenceCount + foundCount - 2 * matchedCount;
}

/** Adapts to each show's first recordings, and scores the rest before and after. */
async function adaptTo(what: string, shows: LabelledRecording[][], tolerance: number): Promise<Row> {
  const from = await bundledModel();
  const [before, after]: Scores[][] = [[], []];
  for (const show of shows) {
    const model = await train([{ name: what, recordings: show.slice(0, LESSON_COUNT) }], { from });
    before.push(...(await scoreAll(show.slice(LESSON_COUNT), { tolerance })));
    after.push(...(await scoreAll(show.slice(LESSON_COUNT), { tolerance, model })));
  }
  return {
    what: `${what}, errors after adapting`,
    figure: errorCount(after),
    peer: { name: "before", figure: errorCount(before) },
    target: { of: "ratio", atMost: 0.8 },
  };
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const episodes = await readDev(bench, "podcasts-zh");
  const showOf = ({ name }: LabelledRecording) => name.split("-")[0];
  const shows = [...new Set(episodes.map(showOf))].map((show) =>
    episodes.filter((episode) => showOf(episode) === show),
  );
  yield adaptTo("podcasts-zh dev, show by show", shows, 30);
}
