import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { HOUR, speech, timedTranscript } from "../inputs.ts";
import { sideBySide, type Timing, timed } from "../measure.ts";
import { storyseam } from "../programs.ts";
import type { Row } from "../row.ts";

const SECONDS = HOUR / 2;
const COPIES = { wav: 96, fewWavs: 24, mp3: 8 };
const ARCHIVE_HOURS = 100_000;

/** Copies of one recording, each with an ID3v1 tag of its own at the end, so that none is in the cache. */
async function archive(bench: Bench, format: "wav" | "mp3", count: number): Promise<string> {
  const folder = join(bench.scratch, "archive");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const audio = readFileSync(await speech(bench, SECONDS, format));
  for (let copy = 0; copy < count; copy++) {
    // Flushed, or the writing back would take a share of the cores that are being timed.
    writeFileSync(
      join(folder, `${copy}.${format}`),
      Buffer.concat([audio, Buffer.from(`TAG${copy}`.padEnd(128, "\0"))]),
      { flush: true },
    );
  }
  return folder;
}

/** A whole batch from nothing, held to some cores with its threads and ffmpeg. */
function batch(folder: string, cores: string, jobs: number): Timing {
  const out = `${folder}-results`;
  const timing = timed([
    "taskset",
    "-c",
    cores,
    ...storyseam("segment", folder, "--out", out, "--jobs", `${jobs}`),
  ]);
  return () => {
    rmSync(out, { recursive: true, force: true });
    return timing();
  };
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const perHour = (count: number, seconds: number) => (count * SECONDS * bench.scale) / seconds;
  const rates: Record<string, number> = {};
  for (const count of [COPIES.fewWavs, COPIES.wav]) {
    const wavs = await archive(bench, "wav", count);
    const [two, one] = await sideBySide(bench, batch(wavs, "0,1", 2), batch(wavs, "0", 1));
    rates.WAV = perHour(count, one);
    yield {
      what: `${count} WAV files: audio in an hour, on two cores`,
      figure: perHour(count, two),
      unit: "h",
      peer: { name: "one core", figure: rates.WAV },
      target: { of: "ratio", atLeast: 1.8 },
    };
  }

  const mp3s = await archive(bench, "mp3", COPIES.mp3);
  const rateOfMp3s = async () => perHour(COPIES.mp3, (await sideBySide(bench, batch(mp3s, "0", 1)))[0]);
  rates.MP3 = await rateOfMp3s();
  const transcript = await timedTranscript(bench, SECONDS);
  for (let copy = 0; copy < COPIES.mp3; copy++) copyFileSync(transcript, join(mp3s, `${copy}.json`));
  rates["MP3 and transcript"] = await rateOfMp3s();
  for (const [input, figure] of Object.entries(rates)) {
    yield { what: `${input}: audio per core-hour`, figure, unit: "h" };
    yield { what: `${input}: core-hours for 100,000 h`, figure: ARCHIVE_HOURS / figure };
  }
}
