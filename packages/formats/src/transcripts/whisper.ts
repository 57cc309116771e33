import { type Cue, StoryseamError, type TimedTranscript } from "@storyseam/core";
import { isObject, type JsonObject } from "../syntax/json.ts";
import { hasLetter, haveSameLetters, isUnspaced, joinWords } from "../syntax/prose.ts";
import { runsOf, timedTranscript } from "./cues.ts";
import { numberIn, objectsIn, requireSegment, stringIn } from "./json-fields.ts";
import { cuesOfTokens, punctuated, type Token, wordsOfTokens } from "./words.ts";

/** openai-whisper, the OpenAI API, faster-whisper, WhisperX and whisper-timestamped. */
export function readWhisper(json: JsonObject): TimedTranscript {
  const cues = objectsIn(json.segments, "segments").map(cueOfSegment);
  if (cues.some((cue) => cue.words?.length)) return timedTranscript(cues, json.language);

  const tokens = punctuated(tokensIn(json.words ?? json.word_segments), stringIn(json.text) ?? "");
  if (cues.length > 0) return timedTranscript(withWords(cues, tokens), json.language);
  if (tokens.length > 0 && tokens.every(({ start }) => Number.isNaN(start))) {
    throw new StoryseamError("none of its words has a start time");
  }
  return timedTranscript(cuesOfTokens(tokens), json.language);
}

function cueOfSegment(segment: JsonObject, index: number): Cue {
  const tokens = tokensIn(segment.words);
  const text = stringIn(segment.text) ?? (tokens.length > 0 ? joinWords(tokens) : undefined);
  const cue = requireSegment({ start: numberIn(segment.start), end: numberIn(segment.end), text }, index);
  const words = wordsOfTokens(tokens, cue);
  // Someone who corrects a segment's text leaves its words as they were.
  const isStale = words.length > 0 && !haveSameLetters(joinWords(words), cue.text);
  return { ...cue, speaker: stringIn(segment.speaker), words: isStale ? [] : words };
}

function tokensIn(words: unknown): Token[] {
  return objectsIn(words, "words").map((word) => ({
    text: stringIn(word.word ?? word.text) ?? "",
    start: numberIn(word.start),
    end: numberIn(word.end),
    speaker: stringIn(word.speaker),
  }));
}

/** Hands words that stand beside the segments to the segment in which their middle falls. */
function withWords(cues: Cue[], tokens: Token[]): Cue[] {
  const words = wordsOfTokens(tokens);
  let next = 0;
  return cues.map((cue, index) => {
    const first = next;
    const until = cues[index + 1]?.start ?? Number.POSITIVE_INFINITY;
    while (next < words.length && (words[next].start + words[next].end) / 2 < until) next++;
    return { ...cue, words: words.slice(first, next) };
  });
}

/** whisper.cpp's `-oj` and `-ojf`. */
export function readWhisperCpp(json: JsonObject): TimedTranscript {
  const cues = objectsIn(json.transcription, "transcription").map((segment, index) => {
    const cue = requireSegment({ ...offsetsOf(segment), text: stringIn(segment.text) }, index);
    const pieces = objectsIn(segment.tokens, "tokens")
      .map((token) => ({ ...offsetsOf(token), text: stringIn(token.text) ?? "" }))
      .filter(({ text }) => !text.startsWith("[_"));
    // A Chinese character split over two tokens cannot be put together again.
    const isWhole = pieces.every(({ text }) => !text.includes("\ufffd"));
    const words = isWhole ? wordsOfTokens(joinSubwords(pieces), cue) : [];
    return { ...cue, speaker: stringIn(segment.speaker), words };
  });
  return timedTranscript(cues, isObject(json.result) ? json.result.language : undefined);
}

function offsetsOf({ offsets }: JsonObject): { start: number; end: number } {
  const { from, to }: JsonObject = isObject(offsets) ? offsets : {};
  return { start: numberIn(from) / 1000, end: numberIn(to) / 1000 };
}

function joinSubwords(pieces: Token[]): Token[] {
  return runsOf(pieces, ({ text }) => text.startsWith(" ") || isUnspaced(text.charCodeAt(0))).map((run) => ({
    text: run.map(({ text }) => text).join(""),
    start: run[0].start,
    end: (run.findLast(({ text }) => hasLetter(text)) ?? run[0]).end,
  }));
}
