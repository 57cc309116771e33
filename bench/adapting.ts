import type { LabelledRecording } from "@storyseam/core";
import { poolScores, type Scores } from "@storyseam/evaluation";
import { type Model, train } from "@storyseam/segmenter";
import type { Row } from "./row.ts";
import { scoreAll } from "./scoring.ts";

const LESSON_COUNT = 5;

/** Missed boundaries and false ones. */
function errorCount(scores: Scores[]): number {
  const { referenceCount, foundCount, matchedCount } = poolScores(scores);
  return referenceCount + foundCount - 2 * matchedCount;
}

/** Adapts a model to each show's first recordings, and scores the rest before and after. */
export async function* adaptingRows(
  what: string,
  shows: LabelledRecording[][],
  { model, tolerance }: { model: Model; tolerance: number },
): AsyncGenerator<Row> {
  const [before, after]: Scores[][] = [[], []];
  for (const show of shows) {
    const adapted = await train([{ name: what, recordings: show.slice(0, LESSON_COUNT) }], { from: model });
    before.push(...(await scoreAll(show.slice(LESSON_COUNT), { tolerance, model })));
    after.push(...(await scoreAll(show.slice(LESSON_COUNT), { tolerance, model: adapted })));
  }
  yield {
    what: `${what}, F1 once adapted`,
    figure: poolScores(after).f1,
    peer: { name: "before", figure: poolScores(before).f1 },
  };
  yield {
    what: `${what}, errors once adapted`,
    figure: errorCount(after),
    peer: { name: "before", figure: errorCount(before) },
    target: { of: "ratio", atMost: 0.8 },
  };
}
