import { pinyin } from "pinyin-pro";
import { Mark, type Tokens } from "../tokens.ts";
import { readNumber } from "./numbers.ts";

/** Texts, and what `tokenize` made of them. */
export interface TokenizedTexts {
  texts: readonly string[];
  tokens: Tokens;
}

/** Few dictionary words are longer, and only a word settles how a character is read. */
const CONTEXT_TOKENS = 4;
const NUMBER = /^\d[\d,.]*$/;
/** What pinyin-pro would misread, and a character with the right sound. */
const RESPELLINGS: [misread: RegExp, character: string][] = [
  // Tokens are simplified a character at a time, which merges these two with others.
  [/着(?=[名作称者述])|(?<=[显卓名土巨原专编昭])着/g, "著"],
  [/干(?=[坤隆])/g, "乾"],
  // Titles that its dictionary lacks, and that news is full of.
  [/(?<=秘书|委员|理事|局|处|所|防|船|馆|警|财)长/g, "掌"],
];

/**
 * The Mandarin tone, 1 to 4, of the last syllable before each place; 0 where it is neutral or unknown.
 * A place is the token that follows a pause, so only the words before it are taken as context.
 */
export function tonesBefore(text: TokenizedTexts, places: ArrayLike<number>): Uint8Array {
  const { marks } = text.tokens;
  return Uint8Array.from(places, (place) => {
    if (!(place > 0 && place <= marks.length)) return 0;
    let first = place - 1;
    while (first > 0 && place - first < CONTEXT_TOKENS && marks[first - 1] === Mark.none) first--;
    return tonesOf(text, first, place).at(-1) ?? 0;
  });
}

/** The same for the first syllable from each place on. A third tone before another is spoken as a second. */
export function tonesAfter(text: TokenizedTexts, places: ArrayLike<number>): Uint8Array {
  const { marks } = text.tokens;
  return Uint8Array.from(places, (place) => {
    if (!(place >= 0 && place < marks.length)) return 0;
    let end = place + 1;
    while (end < marks.length && end - place < CONTEXT_TOKENS && marks[end - 1] === Mark.none) end++;
    const [tone, next] = tonesOf(text, place, end);
    return tone === 3 && next === 3 ? 2 : tone;
  });
}

function tonesOf(text: TokenizedTexts, first: number, end: number): number[] {
  let spoken = "";
  for (let token = first; token < end; token++) spoken += spokenForm(text, token);
  for (const [misread, character] of RESPELLINGS) spoken = spoken.replace(misread, character);
  return pinyin(spoken, { type: "array", pattern: "num" }).map((tone) => Number(tone) || 0);
}

function spokenForm({ texts, tokens }: TokenizedTexts, token: number): string {
  const { forms, ids, offsets, textStarts } = tokens;
  const form = forms[ids[token]];
  if (!NUMBER.test(form)) return form;
  const text = texts[textStarts.findLastIndex((start) => start <= token)];
  const next = text.slice(offsets[token] + form.length).trimStart();
  // A percent sign is no token, and the tokens beside a number are in simplified script.
  const after = /^\p{L}/u.test(next)
    ? forms[ids[token + 1]] + (forms[ids[token + 2]] ?? "")
    : next.slice(0, 1);
  return readNumber(form, forms[ids[token - 1]] ?? "", after);
}
