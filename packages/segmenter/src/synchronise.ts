import { StoryseamError, type TimeSpan, type Transcript } from "@storyseam/core";
import { readWording, type Wording } from "./wording.ts";

/** What is known of the audio that a transcript is said to belong to. */
export interface Heard {
  seconds: number;
  speech: readonly TimeSpan[];
}

/** Reads a transcript and, where there is audio, makes sure that its times are the audio's. */
export async function prepareTranscript(
  transcript: Transcript,
  heard: Heard | undefined,
): Promise<{ wording: Wording; notes: string[] }> {
  const wording = await readWording(transcript);
  if (!heard || wording.tokens.ids.length === 0) return { wording, notes: [] };
  if (!wording.times)
    throw new StoryseamError("the transcript has no times, which are needed to use it with audio");
  const lastStart = wording.times.starts[wording.times.starts.length - 1];
  if (lastStart > heard.seconds + Math.max(10, 0.1 * heard.seconds)) {
    throw new StoryseamError(
      `the transcript runs to ${Math.round(lastStart)} s, far past the audio's ${Math.round(heard.seconds)} s; is it another recording's?`,
    );
  }
  return { wording, notes: [] };
}
