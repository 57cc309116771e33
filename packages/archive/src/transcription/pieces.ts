import { MonoConverter, type PcmStream, pausesBetween } from "@storyseam/audio";
import { FRAMES_PER_SECOND, type Frames, type TimeSpan } from "@storyseam/core";
import { wavHeader } from "../chapters/wav-pieces.ts";

/** What Whisper hears, and all that older whisper.cpp servers accept. */
export const UPLOAD_RATE = 16_000;
/** A cut falls in this last share of the longest piece. */
const SEARCHED_SHARE = 0.4;
/** Servers refuse a scrap of audio. */
const SHORTEST_SECONDS = 1;

/** Where to cut audio so that no piece is longer than a limit: in the longest pause near it, or else where quietest. */
export function chooseCuts(
  { seconds, intensityDb }: Pick<Frames, "seconds" | "intensityDb">,
  speech: readonly TimeSpan[],
  longestSeconds: number,
): number[] {
  const pauses = pausesBetween(speech);
  const cuts: number[] = [];
  for (let start = 0; seconds - start > longestSeconds; start = cuts[cuts.length - 1]) {
    const from = start + (1 - SEARCHED_SHARE) * longestSeconds;
    const until = Math.min(start + longestSeconds, seconds - SHORTEST_SECONDS);
    const [longest] = pauses
      .filter((pause) => pause.end > from && pause.start < until)
      .map((pause) => ({ start: Math.max(pause.start, from), end: Math.min(pause.end, until) }))
      .sort((a, b) => b.end - b.start - (a.end - a.start));
    cuts.push(longest ? (longest.start + longest.end) / 2 : quietest(intensityDb, from, until));
  }
  return cuts;
}

function quietest(intensityDb: Float32Array, from: number, until: number): number {
  let best = Math.ceil(from * FRAMES_PER_SECOND);
  for (let frame = best; frame < until * FRAMES_PER_SECOND; frame++) {
    if (intensityDb[frame] <= intensityDb[best]) best = frame;
  }
  return best / FRAMES_PER_SECOND;
}

/** The audio between cuts, as 16-bit mono WAV files. Little more than one piece is held at a time. */
export async function* cutIntoPieces(
  audio: PcmStream,
  cuts: readonly number[],
): AsyncIterable<TimeSpan & { wav: Uint8Array }> {
  const ends = cuts.map((seconds) => Math.round(seconds * UPLOAD_RATE));
  let held: Uint8Array[] = [];
  let [start, position] = [0, 0];
  const mono = new MonoConverter(UPLOAD_RATE, (samples) => {
    const integers = new Int16Array(samples.length);
    for (let at = 0; at < samples.length; at++) {
      integers[at] = Math.max(-32768, Math.min(32767, Math.round(32768 * samples[at])));
    }
    held.push(new Uint8Array(integers.buffer));
    position += samples.length;
  });
  const takeUntil = (end: number) => {
    const bytes = Buffer.concat(held);
    const data = bytes.subarray(0, 2 * (end - start));
    const header = wavHeader(
      { samples: new Int16Array(), sampleRate: UPLOAD_RATE, channels: 1 },
      data.length,
    );
    const piece = { start: start / UPLOAD_RATE, end: end / UPLOAD_RATE, wav: Buffer.concat([header, data]) };
    [held, start] = [[bytes.subarray(data.length)], end];
    return piece;
  };
  let next = 0;
  for await (const chunk of audio) {
    mono.push(chunk);
    while (position > ends[next]) yield takeUntil(ends[next++]);
  }
  mono.finish();
  yield takeUntil(position);
}
