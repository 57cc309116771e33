import type { Cue, TimeSpan, Word } from "@storyseam/core";
import { toMillisecond } from "../syntax/clock.ts";
import { hasLetter } from "../syntax/prose.ts";
import { cuesOfWords, runsOf } from "./cues.ts";

/** A recogniser's token. It may be bare punctuation, and its times may be NaN. */
export interface Token extends Word {
  speaker?: string;
}

const OPENING = /^[\p{Ps}\p{Pi}¿¡]/u;

/** Words from tokens: punctuation joins its word, and words without times share the gap around them. */
export function wordsOfTokens(tokens: Token[], span?: TimeSpan): Word[] {
  if (tokens.every(({ start }) => Number.isNaN(start))) return [];
  const words: Word[] = [];
  let opening = "";
  for (const { text: spaced, start, end } of tokens) {
    const text = spaced.trim();
    if (hasLetter(text)) {
      words.push({ text: opening + text, start: Math.max(0, start), end: Math.max(0, start, end) });
      opening = "";
    } else if (words.length === 0 || OPENING.test(text)) opening += text;
    else words[words.length - 1].text += text;
  }
  fillMissingTimes(words, span);
  return words;
}

function fillMissingTimes(words: Word[], span?: TimeSpan): void {
  for (let first = 0; first < words.length; first++) {
    if (!Number.isNaN(words[first].end)) continue;
    let after = first;
    while (after < words.length && Number.isNaN(words[after].end)) after++;
    const from = words[first - 1]?.end ?? Math.max(0, span?.start ?? words[after]?.start ?? 0);
    const step = Math.max(0, (words[after]?.start ?? span?.end ?? from) - from) / (after - first);
    for (let at = first; at < after; at++) {
      words[at].start = toMillisecond(from + (at - first) * step);
      words[at].end = toMillisecond(from + (at - first + 1) * step);
    }
    first = after;
  }
}

/** Cues from a stream of tokens, cut at changes of speaker, sentence ends and pauses. */
export function cuesOfTokens(tokens: Token[]): Cue[] {
  const turns = runsOf(tokens, ({ speaker }, _, first) => speaker !== undefined && speaker !== first.speaker);
  return turns.flatMap((turn) => cuesOfWords(wordsOfTokens(turn), turn[0].speaker));
}

/** The tokens respelt with the punctuation of their text; unchanged where the letters of the two differ. */
export function punctuated(tokens: Token[], text: string): Token[] {
  const letters = /[\p{L}\p{N}]/gu;
  const closing = /[^\p{L}\p{N}\p{Ps}\p{Pi}\s]*/uy;
  const respelt: Token[] = [];
  for (const token of tokens) {
    const from = letters.lastIndex;
    const own = token.text.match(/[\p{L}\p{N}]/gu);
    if (!own) continue;
    if (own.some((letter) => letters.exec(text)?.[0].toLowerCase() !== letter.toLowerCase())) return tokens;
    closing.lastIndex = letters.lastIndex;
    closing.test(text);
    letters.lastIndex = closing.lastIndex;
    respelt.push({ ...token, text: text.slice(from, letters.lastIndex) });
  }
  return respelt;
}

/** Whether a label is what aligners write for silence or noise. */
export function isSilenceLabel(label: string): boolean {
  return /^(?:sp|sil|spn|!?SIL|<(?:\/?s|sil|SIL|eps|p:?)>|\{(?:SL|NS|BR|LG|CG|LS)\})$/.test(label);
}
