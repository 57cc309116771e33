import { fold } from "./script.ts";

/** The punctuation after a token, weakest first. */
export const Mark = { none: 0, comma: 1, stop: 2, question: 3 } as const;

/** Texts as one run of tokens: words, or single characters in scripts written without spaces. */
export interface Tokens {
  /** Each token's entry in `forms`. */
  ids: Int32Array;
  /** The distinct tokens, folded to lower case, half width and simplified script. */
  forms: string[];
  /** Where each token begins in its text. */
  offsets: Int32Array;
  /** The strongest `Mark` between each token and the next. */
  marks: Uint8Array;
  /** Each text's first token, and after the last text the number of tokens. */
  textStarts: Int32Array;
}

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;

/** Whether a token is one character of a script that is written without spaces. */
export function isUnspaced(form: string): boolean {
  return form >= "\u0e00" && UNSPACED.test(form);
}

const OTHER = 1;
const CHARACTER = 2;
const LETTER = 3;
const DIGIT = 4;
const kinds = new Uint8Array(0x10000);

/** Unicode property tests are slow, so each is done once. */
function kindOf(codePoint: number): number {
  const known = codePoint < kinds.length ? kinds[codePoint] : 0;
  if (known !== 0) return known;
  const character = String.fromCodePoint(codePoint);
  let kind = OTHER;
  if (/[\p{L}\p{M}\p{N}]/u.test(character)) kind = /\p{Nd}/u.test(character) ? DIGIT : LETTER;
  if (kind === LETTER && isUnspaced(character)) kind = CHARACTER;
  if (codePoint < kinds.length) kinds[codePoint] = kind;
  return kind;
}

const kindAt = (text: string, at: number) => (at < text.length ? kindOf(text.codePointAt(at) ?? 0) : OTHER);
const widthAt = (text: string, at: number) => ((text.charCodeAt(at) & 0xfc00) === 0xd800 ? 2 : 1);

const ABBREVIATION = /^([a-z]|mrs?|ms|dr|st|prof|vs|jr|sr)$/;

/** Splits texts into tokens, in linear time. */
export function tokenize(texts: readonly string[]): Tokens {
  const most = texts.reduce((sum, text) => sum + text.length, 0);
  const ids = new Int32Array(most);
  const offsets = new Int32Array(most);
  const marks = new Uint8Array(most);
  const textStarts = new Int32Array(texts.length + 1);
  const vocabulary = new Vocabulary();
  let count = 0;
  for (const [index, text] of texts.entries()) {
    for (let at = 0; at < text.length; ) {
      const kind = kindAt(text, at);
      if (kind === OTHER) {
        if (count > 0 && text[at] !== " ") {
          marks[count - 1] = Math.max(marks[count - 1], markAt(text, at, vocabulary.forms[ids[count - 1]]));
        }
        at++;
        continue;
      }
      const end = kind === CHARACTER ? at + widthAt(text, at) : endOfWord(text, at);
      offsets[count] = at;
      ids[count++] = vocabulary.idOf(text.slice(at, end));
      at = end;
    }
    textStarts[index + 1] = count;
  }
  return {
    ids: ids.slice(0, count),
    forms: vocabulary.forms,
    offsets: offsets.slice(0, count),
    marks: marks.slice(0, count),
    textStarts,
  };
}

/** A word runs on through an apostrophe, and a number through its point or comma. */
function endOfWord(text: string, start: number): number {
  let end = start;
  for (let last = OTHER; ; end += widthAt(text, end)) {
    const kind = kindAt(text, end);
    if (kind < LETTER) {
      const joiners = last === DIGIT ? ".,．" : "'’";
      if (end >= text.length || kindAt(text, end + 1) !== last || !joiners.includes(text[end])) return end;
    }
    last = kind;
  }
}

function markAt(text: string, at: number, previous: string): number {
  const character = text[at];
  if ("?？؟".includes(character)) return Mark.question;
  if ("。!！…｡।".includes(character)) return Mark.stop;
  if (",，、;；:：".includes(character)) return Mark.comma;
  if (character !== "." && character !== "．") return Mark.none;
  const isInside = kindAt(text, at + 1) >= LETTER || (at + 1 < text.length && ABBREVIATION.test(previous));
  return isInside ? Mark.none : Mark.stop;
}

class Vocabulary {
  readonly forms: string[] = [];
  readonly #bySpelling = new Map<string, number>();
  readonly #byForm = new Map<string, number>();

  idOf(spelling: string): number {
    let id = this.#bySpelling.get(spelling);
    if (id !== undefined) return id;
    const form = fold(spelling);
    id = this.#byForm.get(form) ?? this.forms.push(form) - 1;
    this.#byForm.set(form, id);
    this.#bySpelling.set(spelling, id);
    return id;
  }
}
