import { FRAMES_PER_SECOND, type Frames, type TimeSpan } from "@storyseam/core";
import { frameAt } from "./blocks.ts";
import { pausesBetween } from "./pauses.ts";

const LEAST_STING_SECONDS = 1;
/** A sting is about as loud as the speech… */
const UNDER_SPEECH_DB = 12;
/** …well above the ordinary pauses, unlike music under the whole recording… */
const OVER_PAUSES_DB = 10;
/** …and has notes, unlike applause or a passing lorry. */
const LEAST_PERIODICITY = 0.5;
/** Levels are read from one frame in this many. */
const STEP = 5;

/** For each pause between stretches of speech, how many seconds of it are a sting or a jingle; 0 for most. */
export function findStings({ intensityDb, periodicity }: Frames, speech: readonly TimeSpan[]): Float32Array {
  const medianAt = (spans: readonly TimeSpan[]) => {
    const levels = Float32Array.from(spans, ({ start, end }) => intensityDb[frameAt((start + end) / 2)]);
    return levels.sort()[spans.length >> 1];
  };
  const pauses = pausesBetween(speech);
  const leastDb = Math.max(medianAt(speech) - UNDER_SPEECH_DB, medianAt(pauses) + OVER_PAUSES_DB);
  return Float32Array.from(pauses, ({ start, end }) => {
    let count = 0;
    for (let frame = frameAt(start); frame < frameAt(end); frame += STEP)
      if (intensityDb[frame] >= leastDb && periodicity[frame] >= LEAST_PERIODICITY) count += STEP;
    return count >= LEAST_STING_SECONDS * FRAMES_PER_SECOND ? count / FRAMES_PER_SECOND : 0;
  });
}
