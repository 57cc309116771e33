import { findSpeakers, findSpeech } from "@storyseam/audio";
import { type Frames, type Recording, StoryseamError, type TimeSpan } from "@storyseam/core";
import type { Hearing } from "../features/syllables.ts";
import { firstAtLeast } from "../sorted.ts";
import { prepareTranscript } from "../synchronise.ts";

/** What both papers start from. Speakers are the transcript's if it names any, as TDT's clusters do. */
export async function hear({ audio, transcript }: Recording): Promise<Hearing & { notes: string[] }> {
  if (!audio) throw new StoryseamError("there is no audio, and this recipe measures pitch");
  const speech = findSpeech(audio);
  const prepared = transcript && (await prepareTranscript(transcript, { seconds: audio.seconds, speech }));
  const named = transcript?.kind === "timed" ? transcript.cues.filter(({ speaker }) => speaker) : [];
  const names = [...new Set(named.map(({ speaker }) => speaker))];
  const turns = named.map(({ start, speaker }) => ({ start, speaker: names.indexOf(speaker) }));
  return {
    audio,
    speech,
    speakerAt: speakerFinder(turns.length > 0 ? turns : heardTurns(audio, speech)),
    wording: prepared?.wording.tokens.ids.length ? prepared.wording : undefined,
    notes: prepared?.notes ?? [],
  };
}

interface Turn {
  start: number;
  speaker: number;
}

function heardTurns(audio: Frames, speech: readonly TimeSpan[]): Turn[] {
  const { speakerOf } = findSpeakers(audio, speech);
  return speech.map(({ start }, stretch) => ({ start, speaker: speakerOf[stretch] }));
}

function speakerFinder(turns: Turn[]): Hearing["speakerAt"] {
  const starts = turns.map(({ start }) => start);
  return (seconds) => turns[Math.max(0, firstAtLeast(starts, seconds) - 1)]?.speaker ?? 0;
}
