import type { Bench } from "../bench.ts";
import { HOUR, speech, timedTranscript } from "../inputs.ts";
import { peakMegabytes, sideBySide, timed } from "../measure.ts";
import { decoding, execute, storyseam } from "../programs.ts";
import { memoryRow, type Row, timeRow } from "../row.ts";

const NO_FFMPEG = { PATH: "" };

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const mp3 = await speech(bench, HOUR, "mp3");
  const segment = storyseam("segment", mp3);
  const [peer, alone, both, unaided] = await sideBySide(
    bench,
    timed(decoding(mp3)),
    timed(segment),
    timed([...segment, "--transcript", await timedTranscript(bench, HOUR)]),
    timed(() => execute(segment, NO_FFMPEG)),
  );
  yield timeRow("segment, 1 h of MP3", alone, { name: "ffmpeg decoding", figure: peer }, 1.4);
  yield timeRow("segment, 1 h of MP3 with a transcript", both, { name: "audio alone", figure: alone }, 1.25);
  yield timeRow("segment, 1 h of MP3 without ffmpeg", unaided, { name: "with ffmpeg", figure: alone }, 2.5);
  yield memoryRow(
    "Memory, 1 h of MP3, ffmpeg's added",
    peakMegabytes(segment) + peakMegabytes(decoding(mp3)),
    200,
  );
  yield memoryRow("Memory, 1 h of MP3 without ffmpeg", peakMegabytes(segment, NO_FFMPEG), 200);
}
