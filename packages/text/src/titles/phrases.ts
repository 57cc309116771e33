import { Mark, type Tokens } from "../tokens.ts";
import { Role } from "./roles.ts";
import { wordsIn } from "./topical-words.ts";
import { Gap } from "./word-starts.ts";
import type { Entry, Words } from "./words.ts";

/** A run of words within one clause that could be a title. */
export interface Phrase {
  from: number;
  to: number;
  /** How badly it reads: 0 for a whole clause of plain content. */
  awkwardness: number;
  /** Whether it is the whole of a question. */
  isQuestion: boolean;
  /** The ROUGE-1 F that its words' chances promise. */
  promise: number;
}

/** The words of a story, and each stem's chance of being in its title. */
export interface StoryWords {
  from: number;
  to: number;
  chances: Float32Array;
}

/** In English words, or pairs of Chinese characters. */
const SIZE = { least: 2.5, usual: 6, easy: 9, most: 16 };
/** What a word of each `Role` costs inside a title. */
const INSIDE_COSTS = [0, 0.03, 0.15, 0.05, 0.1, 0.06, 0.5, 0.4, 1.5];
const STUTTER_COST = 1.5;
const SHORTLIST_LENGTH = 16;

/** The story's most promising phrases that read well enough, in no order. */
export function shortlistPhrases(words: Words, { marks }: Tokens, story: StoryWords): Phrase[] {
  const { entries, ids, gaps, starts } = words;
  const shortlist: { phrase: Phrase; merit: number }[] = [];
  let leastMerit = -1;
  const seenFrom = new Map<number, number>();
  for (let from = story.from; from < story.to; from++) {
    const opening = openingCost(words, from, story);
    if (opening === Infinity) continue;
    const firstRole = entries[ids[from]].role;
    const earliness = 1 + 40 / (40 + wordsIn(story.from, from));
    let size = 0;
    let expected = 0;
    let inside = 0;
    let asks = false;
    for (let to = from + 1; to <= story.to && (to === from + 1 || gaps[to - 1] < Gap.clause); to++) {
      const entry = entries[ids[to - 1]];
      size += entry.size;
      if (size > SIZE.most) break;
      if (to > from + 1) inside += ids[to - 1] === ids[to - 2] ? STUTTER_COST : INSIDE_COSTS[entry.role];
      // Chinese asks anywhere in the clause, and English at its start.
      if (entry.role === Role.asking || entry.role === Role.querying)
        asks ||= to === from + 1 || gaps[to - 1] === Gap.betweenCharacters;
      const isQuestion = asks && marks[starts[to] - 1] === Mark.question;
      if (entry.role === Role.content) {
        if (seenFrom.get(entry.stem) === from) inside += STUTTER_COST / 2;
        else expected += story.chances[entry.stem] * entry.size;
        seenFrom.set(entry.stem, from);
      } else if (!isQuestion || expected === 0 || entry.role === Role.filler) continue;
      if (firstRole === Role.querying && !isQuestion) continue;
      const promise = (2 * expected) / (size + SIZE.usual);
      // Most phrases are out of the running before their edges are looked at.
      if (promise * earliness <= leastMerit * (1 + opening + inside / 2)) continue;

      const isCutQuestion = firstRole === Role.asking && gaps[to] < Gap.clause;
      const awkwardness =
        opening +
        framingCost(words, from, story) +
        (isCutQuestion ? 0.6 : 0) +
        (isQuestion ? inside / 2 : inside) +
        closingCost(words, to, story) +
        0.4 * Math.max(0, SIZE.least - size) +
        (to === from + 1 && entry.isSlight ? 2 : 0) +
        0.08 * Math.max(0, size - SIZE.easy);
      const merit = promise * earliness * Math.exp(-awkwardness);
      if (merit <= leastMerit) continue;
      shortlist.push({ phrase: { from, to, awkwardness, isQuestion, promise }, merit });
      if (shortlist.length < 2 * SHORTLIST_LENGTH) continue;
      shortlist.sort((a, b) => b.merit - a.merit).length = SHORTLIST_LENGTH;
      leastMerit = shortlist[SHORTLIST_LENGTH - 1].merit;
    }
  }
  return shortlist.map(({ phrase }) => phrase);
}

/** A clause may lose its opening fillers for nothing. A start further in reads best before a noun. */
function openingCost({ entries, ids, gaps }: Words, from: number, story: StoryWords): number {
  const entry = entries[ids[from]];
  if (entry.role > Role.querying) return Infinity;
  const mayBeMeasureWord = entry.isSlight && gaps[from] === Gap.betweenCharacters;
  if (mayBeMeasureWord && entries[ids[from - 1]].isCounting) return Infinity;
  let word = from;
  let dropsMeaning = false;
  for (; word > story.from && gaps[word] < Gap.clause && word > from - 4; word--) {
    const { role } = entries[ids[word - 1]];
    if (role === Role.negation) return Infinity;
    if (role === Role.content) break;
    dropsMeaning ||= role !== Role.filler;
  }
  const opensClause = word === story.from || gaps[word] >= Gap.clause;
  if (opensClause && !dropsMeaning) return 0;
  if (entry.role === Role.querying) return Infinity;
  if (word === from) return entry.role === Role.content ? cutCost(entries[ids[from - 1]], entry) : 0.5;
  if (entry.role === Role.negation) return 0.6;
  const base = opensClause || entries[ids[from - 1]].role === Role.filler ? 0.05 : 0.15;
  if (entry.role !== Role.content) return base;
  return base + 3 * Math.max(0, 0.15 - entry.naming) + (entry.isSlight ? 0.3 : 0);
}

/** "According to the ministry" and "the ministry says" are no title, in whole or in part. */
function framingCost({ entries, ids, gaps }: Words, from: number, story: StoryWords): number {
  let first = from;
  while (first > Math.max(story.from, from - SIZE.easy) && gaps[first] < Gap.clause) first--;
  for (let word = first; word < Math.min(story.to, from + SIZE.easy); word++) {
    if (word > from && gaps[word] >= Gap.clause) break;
    if (entries[ids[word]].role === Role.framing) return 0.8;
  }
  return 0;
}

/** An end before the clause's reads best after a word that often ends one, and before one that begins anew. */
function closingCost({ entries, ids, gaps }: Words, to: number, story: StoryWords): number {
  const entry = entries[ids[to - 1]];
  const dangling = 5 * Math.max(0, 0.2 - entry.closing) + (entry.isSlight ? 0.4 : 0);
  if (to === story.to || gaps[to] >= Gap.clause) return gaps[to] === Gap.sentence ? 0 : dangling / 2;
  const next = entries[ids[to]];
  if (next.role === Role.content) return dangling + cutCost(entry, next);
  const isUnspaced = gaps[to] === Gap.betweenCharacters;
  // Chinese puts the head of a phrase last, so an early end loses it.
  return dangling + (next.role === Role.filler ? 0.1 : isUnspaced ? 0.8 : 0.25);
}

/** A cut between words of content may part a compound or, beside a single character, a name. */
function cutCost(left: Entry, right: Entry): number {
  return left.isSlight || right.isSlight ? 4 : 1.6;
}

/** What tells whether a phrase is like the title that a publisher would give. The first is always 1. */
export function phraseFeatures({ entries, ids, gaps }: Words, story: StoryWords, phrase: Phrase): number[] {
  const { from, to, promise } = phrase;
  let size = 0;
  let best = 0;
  const roleCounts = INSIDE_COSTS.map(() => 0);
  for (let word = from; word < to; word++) {
    const entry = entries[ids[word]];
    size += entry.size;
    roleCounts[entry.role]++;
    if (entry.role === Role.content) best = Math.max(best, story.chances[entry.stem]);
  }
  const distance = wordsIn(story.from, from);
  return [
    1,
    Math.sqrt(promise),
    Math.log(promise + 0.01),
    best,
    Math.log(size),
    size / SIZE.usual,
    Math.log(distance + 5),
    20 / (20 + distance),
    distance / (story.to - story.from),
    phrase.isQuestion ? 1 : 0,
    phrase.isQuestion ? 40 / (40 + distance) : 0,
    gaps[from] >= Gap.clause ? 1 : 0,
    gaps[to] >= Gap.clause ? 1 : 0,
    entries[ids[from]].naming,
    entries[ids[to - 1]].closing,
    ...roleCounts.slice(1).map((count) => count / (to - from)),
  ];
}
