import { findSpeech } from "@storyseam/audio";
import { type Recording, StoryseamError, type TimeSpan } from "@storyseam/core";
import { tokenize } from "@storyseam/text";
import { nearest } from "./sorted.ts";
import { speechInTimes, timeTokens } from "./token-times.ts";

/** A shorter gap may be a stop consonant, in the middle of a word. */
const LEAST_PAUSE_SECONDS = 0.2;

/** Moves each time to the nearest place where speech begins, by the audio or else by the transcript's times. 0 stays. */
export function snapToSpeech(recording: Recording, times: readonly number[]): number[] {
  const onsets = speechOf(recording)
    .filter(({ start }, index, speech) => index === 0 || start - speech[index - 1].end >= LEAST_PAUSE_SECONDS)
    .map(({ start }) => start);
  return times.map((time) => (time === 0 ? 0 : (onsets[nearest(onsets, time)] ?? time)));
}

function speechOf({ audio, transcript }: Recording): TimeSpan[] {
  if (audio) return findSpeech(audio);
  if (transcript?.kind !== "timed")
    throw new StoryseamError("snapping needs audio, or a transcript with times");
  const { cues } = transcript;
  if (cues.some(({ words }) => words))
    return speechInTimes(timeTokens(cues, tokenize(cues.map(({ text }) => text))));
  // Subtitles run on from one to the next, and each one's start is all that is known.
  return cues.map(({ start }) => ({ start, end: start }));
}
