import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { measureFrames } from "@storyseam/audio";
import { openAudio } from "@storyseam/audio/node";
import { FRAMES_PER_SECOND } from "@storyseam/core";
import { type Bench, corpus } from "../bench.ts";
import { execute, praat } from "../programs.ts";
import type { Row } from "../row.ts";

const REFERENCE_STEP_SECONDS = 0.015;
const GROSS_ERROR = 0.2;

/** Frames 10 ms apart. An unvoiced one is NaN. */
interface Track {
  firstSeconds: number;
  f0Hz: ArrayLike<number>;
}

function rowsOf(text: string): number[][] {
  const lines = text.trim().split("\n");
  return lines.map((line) => line.trim().split(" ").map(Number));
}

/** The percentage of reference frames whose nearest frame has the wrong voicing or a grossly wrong pitch. */
async function frameError(files: string[], trackOf: (file: string) => Promise<Track>): Promise<number> {
  let [wrongCount, frameCount] = [0, 0];
  for (const file of files) {
    const { firstSeconds, f0Hz } = await trackOf(file);
    for (const [at, [wanted]] of rowsOf(readFileSync(file.replace(/wav$/, "f0ref"), "utf8")).entries()) {
      const nearest = Math.round((at * REFERENCE_STEP_SECONDS - firstSeconds) * FRAMES_PER_SECOND);
      const found = f0Hz[Math.max(0, Math.min(nearest, f0Hz.length - 1))];
      const isRight = wanted === 0 ? Number.isNaN(found) : Math.abs(found / wanted - 1) <= GROSS_ERROR;
      if (!isRight) wrongCount++;
      frameCount++;
    }
  }
  return (100 * wrongCount) / frameCount;
}

async function ourTrack(file: string): Promise<Track> {
  return { firstSeconds: 0, f0Hz: (await measureFrames(openAudio(file))).f0Hz };
}

async function praatTrack(file: string): Promise<Track> {
  const rows = rowsOf(execute(praat("pitch-track.praat", file)).stdout);
  return { firstSeconds: rows[0][0], f0Hz: rows.map(([, hertz]) => hertz) };
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const folder = corpus(bench, "pitch");
  const files = readdirSync(folder).flatMap((name) => (name.endsWith(".wav") ? [join(folder, name)] : []));
  yield {
    what: "Pitch frame error",
    figure: await frameError(files, ourTrack),
    unit: "%",
    peer: { name: "Praat", figure: await frameError(files, praatTrack) },
    target: { of: "figure", atMost: 4.5 },
  };
}
