import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../bench.ts";
import {
  HOUR,
  labelledReadings,
  labelledTexts,
  plainText,
  speech,
  storiesOf,
  timedTranscript,
} from "../inputs.ts";
import { peakMegabytes, sideBySide, type Timing, timed } from "../measure.ts";
import { decoding, storyseam } from "../programs.ts";
import { memoryRow, type Row, timeRow } from "../row.ts";

/** A command's arguments for the small input (`size` 1) or the large one (`size` 10). */
type Job = (size: number) => Promise<string[]>;

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const out = join(bench.scratch, "out");
  const wav = (size: number) => speech(bench, size * HOUR, "wav");
  const mp3 = (size: number) => speech(bench, size * HOUR, "mp3");
  const transcript = (size: number) => timedTranscript(bench, size * HOUR);
  const marked = async (size: number) => [await mp3(size), "--stories", await storiesOf(bench, size * HOUR)];
  const text = (size: number, form: "sentences" | "unbroken") => plainText(bench, size * 100_000, form);
  const folder = (size: number) => labelledTexts(bench, size * 24);
  const segment = (...args: string[]) => ["segment", ...args];
  // Copies would find each other in the cache.
  const experiment =
    (paper: string): Job =>
    async (size) => ["experiment", paper, await labelledReadings(bench, size), "--out", out, "--no-cache"];
  const jobs: Record<string, Job> = {
    "segment, 10 h of WAV": async (size) => segment(await wav(size)),
    "segment, 10 h of MP3": async (size) => segment(await mp3(size)),
    "segment, 10 h of WAV with a transcript": async (size) =>
      segment(await wav(size), "--transcript", await transcript(size)),
    "segment, a transcript of 10 h": async (size) => segment(await transcript(size)),
    "segment, a million words": async (size) => segment(await text(size, "sentences")),
    "segment, a million words with no punctuation": async (size) => segment(await text(size, "unbroken")),
    "segment, a folder of 240 texts": async (size) => segment(await folder(size), "--out", out),
    "prosody, 10 h of WAV": async (size) => ["prosody", await wav(size), "--out", join(out, "prosody.csv")],
    "inspect, 10 h of MP3": async (size) => ["inspect", await mp3(size)],
    "inspect, a million words": async (size) => ["inspect", await text(size, "sentences")],
    "embed, 10 h of MP3": async (size) => ["embed", ...(await marked(size)), "--out", join(out, "copy.mp3")],
    "split, 10 h of MP3": async (size) => ["split", ...(await marked(size)), "--out", out],
    "snap, 10 h of MP3": async (size) => ["snap", ...(await marked(size))],
    "train, 240 texts": async (size) => ["train", await folder(size), "--out", join(out, "model.json")],
    "evaluate, 240 texts": async (size) => ["evaluate", await folder(size)],
    "features, 10 h of WAV": async (size) => [
      "features",
      await wav(size),
      "--out",
      join(out, "features.csv"),
    ],
    "experiment pitch-reset, 60 readings": experiment("pitch-reset"),
    "experiment word-prosody, 60 readings": experiment("word-prosody"),
  };

  /** No run may find an earlier one's results. */
  function afresh(args: string[]): Timing {
    return () => {
      rmSync(out, { recursive: true, force: true });
      return timed(storyseam(...args))();
    };
  }

  for (const [what, job] of Object.entries(jobs)) {
    const [small, large] = await sideBySide(bench, afresh(await job(1)), afresh(await job(10)));
    yield timeRow(what, large, { name: "a tenth of it", figure: small }, 11);
  }
  const peak = (audio: string) => peakMegabytes(storyseam(...segment(audio)));
  yield memoryRow("Memory, 10 h of WAV", peak(await wav(10)), 350);
  const withFfmpeg = peak(await mp3(10)) + peakMegabytes(decoding(await mp3(10)));
  yield memoryRow("Memory, 10 h of MP3, ffmpeg's added", withFfmpeg, 350);
}
