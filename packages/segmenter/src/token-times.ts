import type { Cue, TimeSpan } from "@storyseam/core";
import { Mark, type Tokens } from "@storyseam/text";

/** When each token is said, in seconds. */
export interface TokenTimes {
  starts: Float64Array;
  ends: Float64Array;
  /** How far each start is from a time that the file gives; 0 where it is one. */
  guessed: Float32Array;
}

/** How long a token takes to say, where a Chinese character takes 1. */
export function spokenLength(form: string): number {
  return form < ":" ? 1.4 * form.length : 0.7 + 0.3 * form.length;
}

/** Shares out each timed word's or cue's span among its tokens. */
export function timeTokens(cues: readonly Cue[], tokens: Tokens): TokenTimes {
  const { ids, forms, marks, offsets, textStarts } = tokens;
  const times = {
    starts: new Float64Array(ids.length),
    ends: new Float64Array(ids.length),
    guessed: new Float32Array(ids.length),
  };
  // Punctuation stands for a breath.
  const lengthOf = (token: number) =>
    spokenLength(forms[ids[token]]) + (marks[token] === Mark.none ? 0 : marks[token] === Mark.comma ? 1 : 2);

  function spread(first: number, end: number, span: TimeSpan): void {
    let total = 0;
    for (let token = first; token < end; token++) total += lengthOf(token);
    for (let token = first, time = span.start; token < end; token++) {
      times.starts[token] = time;
      times.guessed[token] = Math.min(time - span.start, span.end - time);
      time += ((span.end - span.start) * lengthOf(token)) / total;
      times.ends[token] = time;
    }
  }

  for (const [index, cue] of cues.entries()) {
    const end = textStarts[index + 1];
    let token = textStarts[index];
    spread(token, end, cue);
    let cursor = 0;
    for (const word of cue.words ?? []) {
      const offset = cue.text.indexOf(word.text, cursor);
      if (offset < 0) break;
      cursor = offset + word.text.length;
      const first = token;
      while (token < end && offsets[token] < cursor) token++;
      spread(first, token, word);
    }
  }
  return times;
}

/** The silence before each token, measured from the latest end so far, since speakers overlap. */
export function gapsBefore({ starts, ends }: TokenTimes): Float32Array {
  const gaps = new Float32Array(starts.length);
  for (let token = 1, latestEnd = ends[0]; token < starts.length; token++) {
    gaps[token] = starts[token] - latestEnd;
    latestEnd = Math.max(latestEnd, ends[token]);
  }
  return gaps;
}

/** The stretches of speech that the times show, parted by gaps of 0.1 s or more. */
export function speechInTimes(times: TokenTimes): TimeSpan[] {
  const gaps = gapsBefore(times);
  const speech: TimeSpan[] = [];
  for (let token = 0; token < gaps.length; token++) {
    const last = speech.at(-1);
    if (last && gaps[token] < 0.1) last.end = Math.max(last.end, times.ends[token]);
    else speech.push({ start: times.starts[token], end: times.ends[token] });
  }
  return speech;
}
