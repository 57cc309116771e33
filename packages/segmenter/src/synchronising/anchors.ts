import { firstAtLeast } from "../sorted.ts";

/** Places in the text where a speaker may pause. The first is its start and the last its end. */
export interface Breaks {
  /** How long the text before each takes to say at the mean pace, pauses left out. */
  seconds: Float64Array;
  /** How likely a pause is at each. */
  chances: Float64Array;
}

/** The pauses that were heard. The first is the start of the speech and the last its end. */
export interface Rests {
  /** The speech before each, pauses left out. */
  seconds: Float64Array;
  lengths: Float64Array;
}

/** A break that is matched with a pause, and the best matches before it. */
export interface Anchor {
  break: number;
  rest: number;
  score: number;
  previous?: Anchor;
}

const BEAM = 40;
const MOST_BREAKS_APART = 6;
/** Speech that the text lacks, such as an announcer's, may come before and after it, at this cost a second. */
const UNWRITTEN_COST = 0.25;
const MOST_UNWRITTEN_SECONDS = 60;

/** The variance of the time that some text takes: words differ by chance, and the pace wanders. */
const varianceOf = (seconds: number) => 0.03 * seconds + (0.07 * seconds) ** 2 + 0.01;

/**
 * Matches breaks with pauses so that the speech between them is as long as the text between them, and long pauses
 * fall at strong breaks: Gale and Church's alignment by length, searched with a beam. Undefined if none is found.
 */
export function findAnchors(breaks: Breaks, rests: Rests): Anchor[] | undefined {
  const last = breaks.seconds.length - 1;
  const total = rests.seconds[rests.seconds.length - 1];
  const restsPerSecond = rests.seconds.length / total;
  // A score is the log of how much likelier the match is than if pauses fell anywhere.
  const evidence = rests.lengths.map((length) => Math.log(Math.max(0.1, Math.min(length, 2)) / 0.35));
  const opening = Array.from(rests.seconds.subarray(0, firstAtLeast(rests.seconds, MOST_UNWRITTEN_SECONDS)));
  const beams: Anchor[][] = [
    opening.map((seconds, rest) => ({ break: 0, rest, score: -UNWRITTEN_COST * seconds })),
  ];

  for (let own = 1; own <= last; own++) {
    const reached = new Map<number, Anchor>();
    const chance = breaks.chances[own];
    let unpaused = 0;
    for (let before = own - 1; before >= Math.max(0, own - MOST_BREAKS_APART); before--) {
      const expected = breaks.seconds[own] - breaks.seconds[before];
      const variance = varianceOf(expected);
      const reach = 4 * Math.sqrt(variance);
      const base = unpaused + Math.log(chance / (Math.sqrt(2 * Math.PI * variance) * restsPerSecond));
      for (const previous of beams[before]) {
        const target = rests.seconds[previous.rest] + expected;
        let rest = Math.max(previous.rest + 1, firstAtLeast(rests.seconds, target - reach));
        for (; rests.seconds[rest] <= target + reach; rest++) {
          // Student's t forgives the number or the misheard word that takes far longer than it looks.
          const misfit = 3 * Math.log(1 + (rests.seconds[rest] - target) ** 2 / variance / 5);
          const score = previous.score + base - misfit + 1.5 * chance * evidence[rest];
          if (score > (reached.get(rest)?.score ?? -Infinity))
            reached.set(rest, { break: own, rest, score, previous });
        }
      }
      unpaused += Math.log(1 - breaks.chances[before]);
    }
    // Text and speech must end together, so a path that strays far from even progress has little future.
    const progress = breaks.seconds[own];
    const room = 10 + 0.05 * Math.min(progress, total - progress);
    const promise = ({ rest, score }: Anchor) =>
      score -
      (own === last
        ? UNWRITTEN_COST * (total - rests.seconds[rest])
        : ((rests.seconds[rest] - progress) / room) ** 2);
    beams.push([...reached.values()].sort((a, b) => promise(b) - promise(a)).slice(0, BEAM));
    if (own >= MOST_BREAKS_APART) beams[own - MOST_BREAKS_APART] = [];
  }

  const anchors: Anchor[] = [];
  for (let anchor: Anchor | undefined = beams[last][0]; anchor; anchor = anchor.previous)
    anchors.push(anchor);
  return anchors.length > 0 ? anchors.reverse() : undefined;
}
