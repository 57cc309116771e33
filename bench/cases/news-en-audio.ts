import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Reference, TimeSpan } from "@storyseam/core";
import { poolScores, scoreRecording } from "@storyseam/evaluation";
import { readReference } from "@storyseam/formats";
import { type Bench, corpus } from "../bench.ts";
import { evaluatedF1 } from "../measure.ts";
import { execute } from "../programs.ts";
import type { Row } from "../row.ts";

const TOLERANCE_SECONDS = 1;
/** The settings of silencedetect that are tried on `train/`. */
const NOISE_DB = [-25, -30, -35, -40, -45, -50];
const SHORTEST_SECONDS = Array.from({ length: 51 }, (_, step) => 0.5 + 0.05 * step);

interface Bulletin {
  reference: Reference;
  silences: TimeSpan[];
}

function detectSilences(folder: string, noiseDb: number): Bulletin[] {
  const audioNames = readdirSync(folder).filter((name) => name.endsWith(".mp3"));
  return audioNames.map((name) => {
    const filter = `silencedetect=noise=${noiseDb}dB:duration=${SHORTEST_SECONDS[0]}`;
    const { stderr } = execute(["ffmpeg", "-i", join(folder, name), "-af", filter, "-f", "null", "-"]);
    const found = [...stderr.matchAll(/silence_end: (\S+) \| silence_duration: (\S+)/g)];
    return {
      reference: readReference(readFileSync(join(folder, name.replace(/mp3$/, "ref.json")))),
      silences: found.map(([, end, length]) => ({ start: Number(end) - Number(length), end: Number(end) })),
    };
  });
}

/** A story is taken to begin at the end of each long silence. */
function f1Of(bulletins: Bulletin[], shortestSeconds: number): number {
  const scores = bulletins.map(({ reference, silences }) => {
    const found = silences.filter(({ start, end }) => end - start >= shortestSeconds).map(({ end }) => end);
    // F1 does not depend on the recording's length.
    const extent = { seconds: Math.max(...reference.boundaries, ...found) + 1 };
    return scoreRecording(reference, found, { tolerance: TOLERANCE_SECONDS, extent });
  });
  return poolScores(scores).f1;
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const [train, dev] = ["train", "dev"].map((part) => corpus(bench, `news-en-audio/${part}`));
  const trials = NOISE_DB.flatMap((noiseDb) => {
    const bulletins = detectSilences(train, noiseDb);
    return SHORTEST_SECONDS.map((seconds) => ({ noiseDb, seconds, f1: f1Of(bulletins, seconds) }));
  });
  const { noiseDb, seconds } = trials.reduce((best, trial) => (trial.f1 > best.f1 ? trial : best));
  yield {
    what: "news-en-audio dev, audio alone, F1 at 1 s",
    figure: evaluatedF1(dev, "--no-transcript", "--tolerance", `${TOLERANCE_SECONDS}`),
    peer: {
      name: `silencedetect ${noiseDb} dB ${seconds.toFixed(2)} s`,
      figure: f1Of(detectSilences(dev, noiseDb), seconds),
    },
    target: { of: "figure", atLeast: 0.97 },
  };
}
