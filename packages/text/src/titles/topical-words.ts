import { Role } from "./roles.ts";
import type { Words } from "./words.ts";

/** A stem of content in one story. */
export interface TopicalWord {
  /** The word where it first occurs. */
  first: number;
  count: number;
  /** What tells whether it belongs in the title. The first is always 1. */
  features: number[];
}

/** A greeting or an anchor's link line takes about this many words, and says nothing of the story. */
const LEAD_IN_WORDS = 10;

/** How far into a story a word is, where all of the opening counts as its very start. */
export function wordsIn(storyStart: number, word: number): number {
  return Math.max(0, word - storyStart - LEAD_IN_WORDS);
}

/** The story's words run from `from` up to `to`. */
export function findTopicalWords(
  { entries, ids, stemCounts }: Words,
  from: number,
  to: number,
): TopicalWord[] {
  const found = new Map<number, { first: number; last: number; count: number; early: number }>();
  for (let word = from; word < to; word++) {
    const { role, stem } = entries[ids[word]];
    if (role !== Role.content) continue;
    let seen = found.get(stem);
    if (!seen) {
      seen = { first: word, last: word, count: 0, early: 0 };
      found.set(stem, seen);
    }
    seen.last = word;
    seen.count++;
    seen.early += 60 / (60 + wordsIn(from, word));
  }
  const length = to - from;
  const logLength = Math.log(length);
  return Array.from(found.values(), ({ first, last, count, early }) => {
    const { bits, titleOdds, closing, naming, isSlight, stem } = entries[ids[first]];
    const logCount = Math.log(count);
    const expectedElsewhere = ((stemCounts[stem] - count) * length) / (ids.length - length + 200);
    const features = [
      1,
      titleOdds,
      bits / 10,
      closing,
      naming,
      isSlight ? 1 : 0,
      logCount,
      (logCount * bits) / 10,
      count === 1 ? 1 : 0,
      count / stemCounts[stem],
      Math.log((count + 0.5) / (expectedElsewhere + 0.5)),
      Math.log(wordsIn(from, first) + 5),
      Math.log(early),
      (last - first) / length,
      logLength,
    ];
    return { first, count, features };
  });
}
