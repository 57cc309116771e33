import { StoryseamError, type TimeSpan } from "@storyseam/core";
import { Mark } from "@storyseam/text";
import { runningTotals } from "../sorted.ts";
import { spokenLength, type TokenTimes } from "../token-times.ts";
import type { Wording } from "../wording.ts";
import { findAnchors } from "./anchors.ts";

/** A shorter gap may be a stop consonant, in the middle of a word. */
const LEAST_PAUSE_SECONDS = 0.15;
/** In `spokenLength`s a second of speech, pauses left out. Nobody is understood outside this range. */
const PACE = { least: 2, usual: 5.5, most: 13 };
/** How likely a pause is at each kind of break. */
const PAUSE_CHANCES = { comma: 0.6, sentence: 0.95, bareLine: 0.7 };

/** Rough times for untimed text, which takes up the speech. Throws a `StoryseamError` if it cannot. */
export function alignToSpeech(wording: Wording, heard: readonly TimeSpan[]): TokenTimes {
  const { ids, forms } = wording.tokens;
  const speech = joinStretches(heard);
  const spoken = runningTotals(speech.map(({ start, end }) => end - start));
  const written = runningTotals(Float64Array.from(ids, (id) => spokenLength(forms[id])));
  const speechSeconds = spoken[speech.length];
  const pace = written[ids.length] / speechSeconds;
  if (!(pace >= PACE.least && pace <= PACE.most)) {
    throw new StoryseamError(
      `the text takes about ${Math.ceil(written[ids.length] / PACE.usual)} s to say, but the audio has ` +
        `${Math.round(speechSeconds)} s of speech; times are needed to use them together`,
    );
  }

  const breaks = findBreaks(wording);
  const anchors = findAnchors(
    {
      seconds: Float64Array.from(breaks, ({ token }) => written[token] / pace),
      chances: Float64Array.from(breaks, ({ chance }) => chance),
    },
    {
      seconds: spoken,
      lengths: spoken.map(
        (_, rest) => (speech[rest]?.start ?? Infinity) - (speech[rest - 1]?.end ?? -Infinity),
      ),
    },
  ) ?? [
    { break: 0, rest: 0 },
    { break: breaks.length - 1, rest: speech.length },
  ];

  const times = {
    starts: new Float64Array(ids.length),
    ends: new Float64Array(ids.length),
    guessed: new Float32Array(ids.length),
  };
  for (const [index, to] of anchors.slice(1).entries()) {
    const from = anchors[index];
    const [first, end] = [breaks[from.break].token, breaks[to.break].token];
    const scale = (spoken[to.rest] - spoken[from.rest]) / (written[end] - written[first]);
    const spokenAt = (token: number) => spoken[from.rest] + scale * (written[token] - written[first]);
    // Each token goes whole into the stretch that holds its middle, so that every pause falls between tokens.
    for (let stretch = from.rest, token = first; stretch < to.rest; stretch++) {
      const own = token;
      while (token < end && spokenAt(token) + spokenAt(token + 1) <= 2 * spoken[stretch + 1]) token++;
      const { start, end: stop } = speech[stretch];
      const timeAt = (at: number) =>
        start + ((stop - start) * (written[at] - written[own])) / (written[token] - written[own]);
      for (let at = own; at < token; at++) {
        times.starts[at] = timeAt(at);
        times.ends[at] = timeAt(at + 1);
        times.guessed[at] = Math.min(times.starts[at] - start, stop - times.starts[at]);
      }
    }
  }
  return times;
}

function joinStretches(heard: readonly TimeSpan[]): TimeSpan[] {
  const speech: TimeSpan[] = [];
  for (const { start, end } of heard) {
    const last = speech.at(-1);
    if (last && start - last.end < LEAST_PAUSE_SECONDS) last.end = end;
    else speech.push({ start, end });
  }
  return speech;
}

function findBreaks({
  tokens: { marks, textStarts },
  punctuated,
}: Wording): { token: number; chance: number }[] {
  const lineStarts = new Set(punctuated ? [] : textStarts);
  const breaks = [{ token: 0, chance: PAUSE_CHANCES.sentence }];
  for (let token = 1; token <= marks.length; token++) {
    if (marks[token - 1] >= Mark.stop || token === marks.length)
      breaks.push({ token, chance: PAUSE_CHANCES.sentence });
    else if (lineStarts.has(token)) breaks.push({ token, chance: PAUSE_CHANCES.bareLine });
    else if (marks[token - 1] === Mark.comma) breaks.push({ token, chance: PAUSE_CHANCES.comma });
  }
  return breaks;
}
