// Real transcripts are rarely as rich as a corpus's, so each recording is also learned in a poorer copy.
import { findTerms, Mark, type Stemmer } from "@storyseam/text";
import type { Wording } from "../wording.ts";

const LEAST_SUBTITLE_WORDS = 4;

/** The ways of making a transcript poorer. Each keeps its tokens, so that the reference still fits. */
export const DEGRADATIONS: ((wording: Wording, stem: Stemmer) => Wording)[] = [
  withoutPunctuation,
  (wording) => ({ ...withCoarseTimes(cutAt(wording, Mark.stop)), speakers: undefined }),
  (wording, stem) => ({
    ...withoutPunctuation(withCoarseTimes(cutAt(wording, Mark.comma)), stem),
    speakers: undefined,
  }),
  (wording, stem) =>
    wording.times
      ? { ...cutAt(wording, Mark.stop), times: undefined, speakers: undefined }
      : withoutPunctuation(wording, stem),
];

function withoutPunctuation(wording: Wording, stem: Stemmer): Wording {
  const tokens = { ...wording.tokens, marks: new Uint8Array(wording.tokens.marks.length) };
  return { ...wording, tokens, terms: findTerms(tokens, stem), punctuated: false };
}

/** Cuts the texts at punctuation too, as a recogniser cuts its cues. */
function cutAt(wording: Wording, leastMark: number): Wording {
  const { marks, textStarts } = wording.tokens;
  const old = new Set(textStarts);
  const starts = [0];
  for (let token = 1; token <= marks.length; token++) {
    const isLongEnough = token - starts[starts.length - 1] >= LEAST_SUBTITLE_WORDS * wording.tokensPerWord;
    if (old.has(token) || (marks[token - 1] >= leastMark && isLongEnough)) starts.push(token);
  }
  return { ...wording, tokens: { ...wording.tokens, textStarts: Int32Array.from(starts) } };
}

/** Keeps only each text's start and end, as subtitles do. */
function withCoarseTimes(wording: Wording): Wording {
  if (!wording.times) return wording;
  const { textStarts } = wording.tokens;
  const times = structuredClone(wording.times);
  for (let text = 0; text + 1 < textStarts.length; text++) {
    const [first, end] = [textStarts[text], textStarts[text + 1]];
    const [start, length] = [times.starts[first], times.ends[end - 1] - times.starts[first]];
    for (let token = first; token < end; token++) {
      times.starts[token] = start + (length * (token - first)) / (end - first);
      times.ends[token] = start + (length * (token + 1 - first)) / (end - first);
      times.guessed[token] = Math.min(times.starts[token] - start, start + length - times.starts[token]);
    }
  }
  return { ...wording, times };
}
