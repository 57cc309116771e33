import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { HOUR, speech, timedTranscript } from "../inputs.ts";
import { sideBySide, type Timing, timed } from "../measure.ts";
import { storyseam } from "../programs.ts";
import type { Row } from "../row.ts";

const SECONDS = HOUR / 2;
const COPIES = { wav: 24, mp3: 8 };
const ARCHIVE_HOURS = 100_000;

/** Copies of one recording, each with an ID3v1 tag of its own at the end, so that none is in the cache. */
async function archive(bench: Bench, format: "wav" | "mp3"): Promise<string> {
  const folder = join(bench.scratch, `archive-${format}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const audio = readFileSync(await speech(bench, SECONDS, format));
  for (let copy = 0; copy < COPIES[format]; copy++) {
    writeFileSync(
      join(folder, `${copy}.${format}`),
      Buffer.concat([audio, Buffer.from(`TAG${copy}`.padEnd(128, "\0"))]),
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
  const perHour = (format: "wav" | "mp3", seconds: number) =>
    (COPIES[format] * SECONDS * bench.scale) / seconds;
  const wavs = await archive(bench, "wav");
  const [two, one, oneJob] = await sideBySide(
    bench,
    batch(wavs, "0,1", 2),
    batch(wavs, "0", 1),
    batch(wavs, "0,1", 1),
  );
  const onTwo = { figure: perHour("wav", two), unit: "h" };
  yield {
    what: "WAV: audio in an hour, on two cores",
    ...onTwo,
    peer: { name: "one core", figure: perHour("wav", one) },
    target: { of: "ratio", atLeast: 1.8 },
  };
  yield {
    what: "The same",
    ...onTwo,
    peer: { name: "--jobs 1 on two cores", figure: perHour("wav", oneJob) },
  };

  const mp3s = await archive(bench, "mp3");
  const [alone] = await sideBySide(bench, batch(mp3s, "0", 1));
  const transcript = await timedTranscript(bench, SECONDS);
  for (let copy = 0; copy < COPIES.mp3; copy++) copyFileSync(transcript, join(mp3s, `${copy}.json`));
  const [withText] = await sideBySide(bench, batch(mp3s, "0", 1));
  const rates = {
    WAV: perHour("wav", one),
    MP3: perHour("mp3", alone),
    "MP3 and transcript": perHour("mp3", withText),
  };
  for (const [input, figure] of Object.entries(rates)) {
    yield { what: `${input}: audio per core-hour`, figure, unit: "h" };
    yield { what: `${input}: core-hours for 100,000 h`, figure: ARCHIVE_HOURS / figure };
  }
}
