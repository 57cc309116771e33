import { hashPair, hashText } from "../hash.ts";
import { isUnspaced, Mark } from "../tokens.ts";
import type { TokenizedTexts } from "./quote.ts";
import { bitsAt, findRecord, UNKNOWN_WORD } from "./word-table.ts";

/** What comes before a token. */
export const Gap = { insideWord: 0, betweenCharacters: 1, word: 2, clause: 3, sentence: 4 } as const;

const LONGEST_CHINESE_WORD = 4;
/** `Intl.Segmenter` takes quadratic time on Node 20. */
const LONGEST_PIECE = 200;
const JOINERS = "-./&_@·";
const PARTERS = "—–|(（)）【】[]";
/** Punctuated text has a mark at least this often. In any other, the end of a cue or line stands for one. */
const LONGEST_MEAN_CLAUSE_TOKENS = 40;

/** The gap before each token, and last one for the end. Where words end in unspaced script is left open. */
export function findGaps({ texts, tokens }: TokenizedTexts): Uint8Array {
  const { ids, marks, offsets, textStarts } = tokens;
  const unspaced = tokens.forms.map(isUnspaced);
  const gaps = new Uint8Array(ids.length + 1).fill(Gap.sentence);
  let markCount = 0;
  for (let token = 0; token < marks.length; token++) if (marks[token] !== Mark.none) markCount++;
  const punctuated = markCount * LONGEST_MEAN_CLAUSE_TOKENS > ids.length;

  for (let token = 1, index = 0; token < ids.length; token++) {
    while (textStarts[index + 1] <= token) index++;
    const isFirst = token === textStarts[index];
    const offset = offsets[token];
    const before = texts[index][offset - 1];
    const areCharacters = unspaced[ids[token]] && unspaced[ids[token - 1]];
    if (marks[token - 1] >= Mark.stop) continue;
    if (marks[token - 1] === Mark.comma || (isFirst && !punctuated)) gaps[token] = Gap.clause;
    else if (isFirst) gaps[token] = areCharacters ? Gap.betweenCharacters : Gap.word;
    else if (areCharacters && offset - offsets[token - 1] === 1) gaps[token] = Gap.betweenCharacters;
    else if (before === " ") {
      const earlier = texts[index][offset - 2];
      const parts = earlier === "-" || PARTERS.includes(earlier);
      // Between Chinese characters a space says nothing, since a recogniser may put one after each.
      gaps[token] = parts ? Gap.clause : areCharacters ? Gap.betweenCharacters : Gap.word;
    } else if (JOINERS.includes(before) && texts[index][offset - 2] !== " ") gaps[token] = Gap.insideWord;
    else gaps[token] = PARTERS.includes(before) ? Gap.clause : Gap.word;
  }
  return gaps;
}

/** Settles the gaps between characters as the likeliest run of the table's words would. */
export function settleByTable({ tokens }: TokenizedTexts, gaps: Uint8Array, table: string): void {
  const { ids } = tokens;
  const hashes = tokens.forms.map(hashText);
  const ownBits = hashes.map((hash) => {
    const record = findRecord(table, hash);
    return record < 0 ? UNKNOWN_WORD.bits : bitsAt(table, record);
  });
  const costs = new Float64Array(ids.length + 1);
  const lengths = new Uint8Array(ids.length).fill(1);
  for (let token = ids.length - 1; token >= 0; token--) {
    let hash = hashes[ids[token]];
    costs[token] = costs[token + 1] + ownBits[ids[token]];
    for (
      let end = token + 1;
      end < token + LONGEST_CHINESE_WORD && gaps[end] === Gap.betweenCharacters;
      end++
    ) {
      hash = hashPair(hash, hashes[ids[end]]);
      const record = findRecord(table, hash);
      const cost = record < 0 ? Infinity : costs[end + 1] + bitsAt(table, record);
      if (cost >= costs[token]) continue;
      costs[token] = cost;
      lengths[token] = end + 1 - token;
    }
  }
  for (let token = 0, next = 0; token < ids.length; token++) {
    if (token < next) gaps[token] = Gap.insideWord;
    else next = token + lengths[token];
  }
}

/** Settles them by the platform's dictionaries, which know more scripts but take 20 ms to load. */
export function settleByPlatform({ tokens }: TokenizedTexts, gaps: Uint8Array): void {
  let segmenter: Intl.Segmenter | undefined;
  for (let from = 0, to = 1; from < tokens.ids.length; from = to++) {
    while (gaps[to] === Gap.betweenCharacters && to - from < LONGEST_PIECE) to++;
    if (to - from === 1) continue;
    const forms = Array.from(tokens.ids.subarray(from, to), (id) => tokens.forms[id]);
    segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
    const starts = new Set(Array.from(segmenter.segment(forms.join("")), ({ index }) => index));
    for (let token = from + 1, offset = 0; token < to; token++) {
      offset += forms[token - from - 1].length;
      if (!starts.has(offset)) gaps[token] = Gap.insideWord;
    }
  }
}
