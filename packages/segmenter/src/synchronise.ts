import { findSpeech } from "@storyseam/audio";
import {
  type Cue,
  type Frames,
  StoryseamError,
  type TimedTranscript,
  type TimeSpan,
  type Transcript,
} from "@storyseam/core";
import { Mark } from "@storyseam/text";
import { columnOf, toThousandths } from "./describing/places.ts";
import { alignToSpeech } from "./synchronising/align.ts";
import { type Drift, findDrift } from "./synchronising/drift.ts";
import { withoutHeading } from "./synchronising/heading.ts";
import { speechInTimes, type TokenTimes, timeTokens } from "./token-times.ts";
import { readWording, type Wording } from "./wording.ts";

/** What is known of the audio that a transcript is said to belong to. */
export interface Heard {
  seconds: number;
  speech: readonly TimeSpan[];
}

/** A pause this long ends a cue that is made from untimed text. */
const CUE_PAUSE_SECONDS = 0.25;

/** Reads a transcript and, where there is audio, makes sure that its times are the audio's. */
export async function prepareTranscript(
  transcript: Transcript,
  heard: Heard | undefined,
): Promise<{ wording: Wording; notes: string[]; cues?: Cue[] }> {
  const given = transcript.kind === "timed" ? transcript.cues : undefined;
  const wording = await readWording(
    transcript.kind === "timed" ? transcript : { ...transcript, lines: withoutHeading(transcript.lines) },
  );
  if (!heard || wording.tokens.ids.length === 0) return { wording, notes: [], cues: given };
  if (!given || !wording.times) {
    return {
      wording: { ...wording, times: alignToSpeech(wording, heard.speech) },
      notes: ["the text has no times, so it was aligned roughly to the speech"],
    };
  }

  const drift = findDrift(
    given.some(({ words }) => words) ? speechInTimes(wording.times) : given,
    heard.speech,
  );
  const cues = drift ? given.map((cue) => retimed(cue, drift)) : given;
  const times = drift ? timeTokens(cues, wording.tokens) : wording.times;
  const lastStart = times.starts[times.starts.length - 1];
  if (lastStart > heard.seconds + Math.max(10, 0.1 * heard.seconds)) {
    throw new StoryseamError(
      `the transcript runs to ${Math.round(lastStart)} s, far past the audio's ${Math.round(heard.seconds)} s; is it another recording's?`,
    );
  }
  return { wording: { ...wording, times }, notes: drift ? [describeDrift(drift, given)] : [], cues };
}

/**
 * A transcript with the times that `analyse` gives it beside this audio: realigned if it was offset or drifting,
 * and roughly timed if it had no times. The notes say which was done.
 */
export async function synchronise(
  transcript: Transcript,
  audio: Frames,
): Promise<{ transcript: TimedTranscript; notes: string[] }> {
  const heard = { seconds: audio.seconds, speech: findSpeech(audio) };
  const { wording, notes, cues } = await prepareTranscript(transcript, heard);
  if (transcript.kind === "timed") return { transcript: { ...transcript, cues: cues ?? [] }, notes };
  const speakers = new Map(transcript.lines.map(({ line, speaker }) => [line, speaker]));
  const made = wording.times ? cuesOf(wording, wording.times, speakers) : [];
  return { transcript: { kind: "timed", language: transcript.language, cues: made }, notes };
}

function retimed(cue: Cue, { rate, offset }: Drift): Cue {
  const timeOf = (time: number) => toThousandths(Math.max(0, rate * time + offset));
  const moved = <Span extends TimeSpan>(span: Span) => ({
    ...span,
    start: timeOf(span.start),
    end: timeOf(span.end),
  });
  return { ...moved(cue), ...(cue.words && { words: cue.words.map(moved) }) };
}

function describeDrift({ rate, offset }: Drift, cues: readonly Cue[]): string {
  const errorAt = (time: number) => {
    const shift = (rate - 1) * time + offset;
    return `${Math.abs(shift).toFixed(1)} s ${shift > 0 ? "early" : "late"}`;
  };
  const error =
    rate === 1
      ? `was ${errorAt(0)}`
      : `drifted from ${errorAt(cues[0].start)} to ${errorAt(cues[cues.length - 1].start)}`;
  return `the transcript ${error} against the audio, and was realigned`;
}

function cuesOf(
  wording: Wording,
  { starts, ends }: TokenTimes,
  speakers: Map<number, string | undefined>,
): Cue[] {
  const { marks, textStarts } = wording.tokens;
  const cues: Cue[] = [];
  for (const [index, text] of wording.texts.entries()) {
    const end = textStarts[index + 1];
    for (let from = textStarts[index], to = from + 1; to <= end; to++) {
      if (to < end && marks[to - 1] < Mark.stop && starts[to] - ends[to - 1] < CUE_PAUSE_SECONDS) continue;
      cues.push({
        start: toThousandths(starts[from]),
        end: toThousandths(ends[to - 1]),
        text: text.slice(columnOf(wording, from), to < end ? columnOf(wording, to) : undefined).trim(),
        speaker: speakers.get(wording.lines?.[index] ?? -1),
      });
      from = to;
    }
  }
  return cues;
}
