import { isUnspaced, type Tokens } from "../tokens.ts";

/** Texts, with what `tokenize` made of them. */
export interface TokenizedTexts {
  texts: readonly string[];
  tokens: Tokens;
}

/** Signs that belong to the word before them, as in `8.4%` and `C++`. */
const TRAILING_SIGNS = /^(?:[%％]|\+\+|#(?!\w))/;
const PAIRS = ["“”", "《》", "「」", "『』", "（）", "()", "[]", "【】"];

/** The tokens from `from` up to `to` as they are written, without the punctuation around them. */
export function quote({ texts, tokens }: TokenizedTexts, from: number, to: number): string {
  const { textStarts, offsets, ids, forms } = tokens;
  let quoted = "";
  for (let token = from, index = textOfToken(tokens, from); token < to; index++) {
    const end = Math.min(to, textStarts[index + 1]);
    if (end === token) continue;
    const text = texts[index];
    const upTo = end < textStarts[index + 1] ? offsets[end] : text.length;
    const piece = text.slice(offsets[token], end < to ? upTo : endOfToken(text, offsets[end - 1], upTo));
    const joins = token === from || (isUnspaced(forms[ids[token]]) && isUnspaced(forms[ids[token - 1]]));
    quoted += joins ? piece : ` ${piece}`;
    token = end;
  }
  return withPairedMarks(quoted);
}

/** The index of the text that holds a token. */
export function textOfToken({ textStarts }: Tokens, token: number): number {
  return lastAtMost(textStarts, token);
}

/** The last index whose value is at most `most`. Values ascend from 0. */
export function lastAtMost(values: Int32Array, most: number): number {
  let low = 0;
  for (let high = values.length; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= most) low = middle;
    else high = middle;
  }
  return low;
}

function endOfToken(text: string, start: number, limit: number): number {
  const stretch = text.slice(start, limit);
  const length = /^.*[\p{L}\p{M}\p{N}]/su.exec(stretch)?.[0].length ?? 0;
  return start + length + (TRAILING_SIGNS.exec(stretch.slice(length))?.[0].length ?? 0);
}

/** Completes the brackets and quotation marks that the cut has left single. */
function withPairedMarks(text: string): string {
  let paired = text.split('"').length % 2 === 0 ? text.replaceAll('"', "") : text;
  for (const [open, close] of PAIRS) {
    const firstClose = paired.indexOf(close);
    if (firstClose >= 0 && paired.lastIndexOf(open, firstClose) < 0) paired = open + paired;
    if (paired.lastIndexOf(open) > paired.lastIndexOf(close)) paired += close;
  }
  return paired;
}
