import { sigmoid } from "@storyseam/classifiers";
import type { Analysis } from "./analysis.ts";
import { sum } from "./sorted.ts";
import type { Wording } from "./wording.ts";

const WORDS_PER_SECOND = 2.7;
const SHORTEST_USUAL_STORY_SECONDS = 40;

/** How long the text takes to say. */
export function spokenSeconds({ tokens, tokensPerWord, times }: Wording): number {
  const timed = times && times.ends[times.ends.length - 1] - times.starts[0];
  return timed || tokens.ids.length / tokensPerWord / WORDS_PER_SECOND;
}

/** How long an analysed recording's speech lasts. */
export function secondsOf({ span, duration, text }: Analysis): number {
  return text && duration === null ? spokenSeconds(text.wording) : span.end - span.start;
}

/** People give a longer recording both more stories and longer ones. */
export function storiesIn(seconds: number, storiesInHour: number): number {
  return storiesInHour * (seconds / 3600) ** 0.4;
}

/** How many boundaries to expect of a recording. The default rate is the mean of the corpora of talk and meetings. */
export function usualBoundaryCount(seconds: number, storiesInHour = 10.5): number {
  return Math.max(
    Math.min(storiesIn(seconds, storiesInHour), seconds / SHORTEST_USUAL_STORY_SECONDS) - 1,
    0.1,
  );
}

/** How far off a mark by ear may be. Marks in a text are made by eye, and are off by a sentence or so. */
const LOOSE_SLACK = { seconds: 30, words: 30 };

/** That, in the unit of a recording's places. Audio alone has no wording. */
export function looseSlack(wording?: Wording): number {
  return !wording || wording.times ? LOOSE_SLACK.seconds : LOOSE_SLACK.words * wording.tokensPerWord;
}

/** Stories this long begin within some seconds of where a listener would mark them; shorter ones, at a sentence. */
export function isLooseStory(seconds: number): boolean {
  return seconds > 100;
}

export function expectedCount(logOdds: Float64Array): number {
  return sum(logOdds.map(sigmoid));
}

/** The share of expected boundaries that would be right if drawn by these odds: near 1 where they are clear-cut. */
export function decisiveness(logOdds: Float64Array): number {
  const chances = logOdds.map(sigmoid);
  return sum(chances.map((chance) => chance * chance)) / (sum(chances) + 0.3);
}

/** The log-odds, all moved by the one amount that makes `count` boundaries expected. */
export function withExpectedCount(logOdds: Float64Array, count: number): Float64Array {
  const shift = shiftToCount(logOdds, count);
  return logOdds.map((value) => value + shift);
}

export function shiftToCount(logOdds: Float64Array, count: number): number {
  const wanted = Math.min(count, 0.9 * logOdds.length);
  let shift = 0;
  for (let round = 0; round < 30 && logOdds.length > 0; round++) {
    let total = 0;
    let slope = 0;
    for (let row = 0; row < logOdds.length; row++) {
      const chance = sigmoid(logOdds[row] + shift);
      total += chance;
      slope += chance * (1 - chance);
    }
    const step = (Math.log(wanted / total) * total) / slope;
    shift += Math.max(-3, Math.min(3, step || 0));
    if (Math.abs(step) < 1e-3) break;
  }
  return shift;
}

/** Part of the way (0 to 1) from one count to another, by ratio. */
export function countBetween(from: number, to: number, share: number): number {
  return from ** (1 - share) * to ** share;
}

/** A weighted mean of two opinions. It would expect too few boundaries where they differ, so the count is averaged too. */
export function mixLogOdds(
  first: Float64Array,
  second: Float64Array,
  shareOfFirst: number,
  count: number = countBetween(expectedCount(second), expectedCount(first), shareOfFirst),
): Float64Array {
  return withExpectedCount(
    first.map((value, row) => shareOfFirst * value + (1 - shareOfFirst) * second[row]),
    count,
  );
}

/** The log-odds, with the count that they expect drawn part of the way (0 to 1) to another. */
export function drawnToCount(logOdds: Float64Array, count: number, pull: number): Float64Array {
  return withExpectedCount(logOdds, countBetween(expectedCount(logOdds), count, pull));
}
