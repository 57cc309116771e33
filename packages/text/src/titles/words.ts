import { hashPair, hashText } from "../hash.ts";
import type { Terms } from "../terms.ts";
import { isUnspaced } from "../tokens.ts";
import type { TokenizedTexts } from "./quote.ts";
import { hashWord, listedWords, Role } from "./roles.ts";
import { findGaps, Gap, settleByPlatform, settleByTable } from "./word-starts.ts";
import { factsOf, type WordFacts } from "./word-table.ts";

/** A text to take titles from. */
export interface TitledText extends TokenizedTexts {
  terms: Terms;
  /** A primary BCP 47 tag. */
  language: string;
}

/** A distinct word. */
export interface Entry extends WordFacts {
  hash: number;
  role: number;
  /** Its length in English words, or what would say as much. */
  size: number;
  /** Whether it is too slight to stand alone: one character, or a number. */
  isSlight: boolean;
  /** Whether a Chinese measure word may follow it, as 座 follows 第二 or 这. */
  isCounting: boolean;
  /** Words with one stem share this number. */
  stem: number;
}

/** A text as whole words. */
export interface Words {
  entries: Entry[];
  /** Each word's entry. */
  ids: Int32Array;
  /** Each word's first token, and last the number of tokens. */
  starts: Int32Array;
  /** The gap before each word, and last one for the end. */
  gaps: Uint8Array;
  /** How often each stem occurs. */
  stemCounts: Int32Array;
}

const CHARACTER_SIZES = new Map([
  ["ja", 0.4],
  ["th", 0.2],
]);
const LONGEST_NAME_TOKENS = 7;
const COUNTING = /[\d一二两三四五六七八九十百千万亿几半这那哪每]$/;

/** Finds the words of a text. Without a table of Chinese words, the platform's dictionaries find those. */
export function findWords(text: TitledText, table: string): Words {
  const gaps = findGaps(text);
  if (text.language !== "zh" || table === "") {
    settleByPlatform(text, gaps);
    return numberWords(text, gaps, table);
  }
  settleByTable(text, gaps, table);
  joinNames(numberWords(text, gaps, table), gaps);
  return numberWords(text, gaps, table);
}

function numberWords(text: TitledText, tokenGaps: Uint8Array, table: string): Words {
  const { ids: formIds, forms } = text.tokens;
  const formHashes = forms.map(hashText);
  const roles = new Map(listedWords(text.language).map(([word, role]) => [hashWord(word), role]));
  const characterSize = CHARACTER_SIZES.get(text.language) ?? 0.5;
  const formSizes = forms.map((form) => (isUnspaced(form) ? characterSize : 1));
  const entries: Entry[] = [];
  const entryOfHash = new Map<number, number>();
  const stemOfHash = new Map<number, number>();

  function addEntry(hash: number, from: number, to: number): number {
    const first = forms[formIds[from]];
    const isCharacter = formSizes[formIds[from]] < 1;
    const stemHash = to - from > 1 || isCharacter ? hash : text.terms.hashes[text.terms.ids[from]];
    const stem = stemOfHash.get(stemHash) ?? stemOfHash.size;
    stemOfHash.set(stemHash, stem);
    const { bits, titleOdds, closing, naming } = factsOf(table, hash);
    const isSlight = first < ":" || (to - from === 1 && first.length === 1);
    const role = roles.get(hash) ?? (first >= "ぁ" && first <= "ゟ" ? Role.link : Role.content);
    const size = (to - from) * formSizes[formIds[from]];
    const isCounting = COUNTING.test(forms[formIds[to - 1]]);
    entryOfHash.set(hash, entries.length);
    return (
      entries.push({ bits, titleOdds, closing, naming, hash, role, size, isSlight, isCounting, stem }) - 1
    );
  }

  const ids = new Int32Array(formIds.length);
  const starts = new Int32Array(formIds.length + 1);
  const gaps = new Uint8Array(formIds.length + 1).fill(Gap.sentence);
  const stemCounts = new Int32Array(formIds.length);
  let count = 0;
  for (let from = 0, to = 1; from < formIds.length; from = to++) {
    let hash = formHashes[formIds[from]];
    while (tokenGaps[to] === Gap.insideWord) hash = hashPair(hash, formHashes[formIds[to++]]);
    const id = entryOfHash.get(hash) ?? addEntry(hash, from, to);
    stemCounts[entries[id].stem]++;
    ids[count] = id;
    gaps[count] = tokenGaps[from];
    starts[++count] = to;
  }
  const words = {
    entries,
    ids: ids.slice(0, count),
    starts: starts.slice(0, count + 1),
    gaps: gaps.slice(0, count + 1),
    stemCounts: stemCounts.slice(0, stemOfHash.size),
  };
  if (roles.size === 0) guessLinks(text, words);
  return words;
}

/** In a language that has no list, the words that join others are short, and the commonest. */
function guessLinks({ tokens }: TitledText, { entries, ids, starts, stemCounts }: Words): void {
  for (let word = 0; word < ids.length; word++) {
    const entry = entries[ids[word]];
    const form = tokens.forms[tokens.ids[starts[word]]];
    const letters = form.length * (starts[word + 1] - starts[word]);
    const isCommon = stemCounts[entry.stem] > Math.max(1, ids.length / 400);
    // Below this are the alphabets; a syllable of Korean or Chinese says as much as a short word.
    if (form < "\u1100" && form > ":" && (letters <= 3 || (letters <= 5 && isCommon && ids.length > 1000)))
      entry.role = Role.link;
  }
}

/** A name that the table lacks falls into single characters, which show it by recurring together. */
function joinNames({ entries, ids, starts, gaps, stemCounts }: Words, tokenGaps: Uint8Array): void {
  const places: number[] = [];
  const pairCounts = new Map<number, number>();
  const pairAt = (word: number) => hashPair(ids[word - 1], ids[word]);
  for (let word = 1; word < ids.length; word++) {
    const left = entries[ids[word - 1]];
    const right = entries[ids[word]];
    if (gaps[word] !== Gap.betweenCharacters || !(left.isSlight || right.isSlight)) continue;
    if (left.role !== Role.content || right.role !== Role.content) continue;
    // A single character between two words is more often a suffix of the first, as in 保险业金融.
    const before = gaps[word - 1] === Gap.betweenCharacters ? entries[ids[word - 2]] : undefined;
    if (!right.isSlight && before?.role === Role.content && !before.isSlight) continue;
    // After a number it is a measure word, and begins no name.
    if (left.isSlight && before?.isCounting) continue;
    places.push(word);
    pairCounts.set(pairAt(word), (pairCounts.get(pairAt(word)) ?? 0) + 1);
  }
  let nameStart = 0;
  for (const word of places) {
    if (tokenGaps[starts[word - 1]] !== Gap.insideWord) nameStart = starts[word - 1];
    const count = pairCounts.get(pairAt(word)) ?? 0;
    const apart = Math.min(stemCounts[entries[ids[word - 1]].stem], stemCounts[entries[ids[word]].stem]);
    if (count >= 2 && count > 0.6 * apart && starts[word + 1] - nameStart <= LONGEST_NAME_TOKENS)
      tokenGaps[starts[word]] = Gap.insideWord;
  }
}
