import type { Transcript } from "@storyseam/core";
import {
  detectLanguage,
  findTerms,
  loadStemmer,
  Mark,
  type Terms,
  type Tokens,
  tokenize,
} from "@storyseam/text";
import { type TokenTimes, timeTokens } from "./token-times.ts";

/** A transcript as one run of tokens. Its texts are its cues or its lines. */
export interface Wording {
  language: string;
  texts: string[];
  tokens: Tokens;
  terms: Terms;
  /** Lengths are set in words, and scaled by this where a token is a character. */
  tokensPerWord: number;
  /** Whether sentence ends are marked. */
  punctuated: boolean;
  /** For untimed text, each text's line in the file. */
  lines?: number[];
  times?: TokenTimes;
  /** Each text's speaker, numbered in order of appearance. Absent unless there are at least two. */
  speakers?: Int32Array;
}

const TOKENS_PER_WORD = new Map([
  ["zh", 1.6],
  ["ja", 2],
  ["th", 4],
]);
/** Punctuated text ends a sentence at least this often. */
const LONGEST_MEAN_SENTENCE_WORDS = 80;

/** Tokenises a transcript. The language that the text shows outranks the one that its file states. */
export async function readWording(transcript: Transcript): Promise<Wording> {
  const pieces = transcript.kind === "timed" ? transcript.cues : transcript.lines;
  const texts = pieces.map(({ text }) => text);
  const tokens = tokenize(texts);
  const language = detectLanguage(tokens) ?? transcript.language ?? "und";
  const tokensPerWord = TOKENS_PER_WORD.get(language) ?? 1;
  const sentenceCount = tokens.marks.reduce((count, mark) => (mark >= Mark.stop ? count + 1 : count), 0);
  return {
    language,
    texts,
    tokens,
    terms: findTerms(tokens, await loadStemmer(language)),
    tokensPerWord,
    punctuated: sentenceCount * LONGEST_MEAN_SENTENCE_WORDS * tokensPerWord > tokens.ids.length,
    speakers: numberSpeakers(pieces),
    ...(transcript.kind === "timed"
      ? { times: timeTokens(transcript.cues, tokens) }
      : { lines: transcript.lines.map(({ line }) => line) }),
  };
}

/** A text without a label goes to the last speaker named. */
function numberSpeakers(pieces: readonly { speaker?: string }[]): Int32Array | undefined {
  const numbers = new Map<string, number>();
  let current = 0;
  const speakers = Int32Array.from(pieces, ({ speaker }) => {
    if (speaker === undefined) return current;
    current = numbers.get(speaker) ?? numbers.size;
    numbers.set(speaker, current);
    return current;
  });
  return numbers.size > 1 ? speakers : undefined;
}
