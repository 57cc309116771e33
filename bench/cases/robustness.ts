import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { measureProsody } from "@storyseam/archive";
import type { Cue, LabelledRecording, Reference, Word } from "@storyseam/core";
import { poolScores } from "@storyseam/evaluation";
import { type Bench, corpus } from "../bench.ts";
import { execute } from "../programs.ts";
import type { Row } from "../row.ts";
import { audioAlone, readDev, scoreAll, textAlone } from "../scoring.ts";

const mixedWith = (source: string) => `${source}[added];[0:a][added]amix=duration=first:normalize=0`;
const NOTE = "220*pow(2,mod(5*floor(2*t),12)/12)";

/** Each is an ffmpeg filter graph, on speech that is about 25 dB below full scale. */
const CHANGES = [
  { name: "as it is", filter: "anull", tempo: 1 },
  { name: "noise", filter: mixedWith("anoisesrc=color=pink:amplitude=0.05:seed=1"), tempo: 1 },
  {
    name: "music",
    filter: mixedWith(`aevalsrc='0.02*exp(-2*mod(2*t,1))*(sin(2*PI*${NOTE}*t)+0.5*sin(3*PI*${NOTE}*t))'`),
    tempo: 1,
  },
  { name: "telephone", filter: "highpass=f=300,highpass=f=300,lowpass=f=3400,aresample=8000", tempo: 1 },
  { name: "1.25× tempo", filter: "atempo=1.25", tempo: 1.25 },
];

/** Subtitles cut from the word times: a cue ends at a pause, or when it has run for four seconds. */
function subtitlesOf({ transcript }: LabelledRecording, joiner: string, tempo: number): Cue[] {
  const runs: Word[][] = [];
  for (const word of transcript?.kind === "timed" ? transcript.cues.flatMap((cue) => cue.words ?? []) : []) {
    const run = runs.at(-1);
    if (run && word.start - run[run.length - 1].end < 0.5 && word.end - run[0].start < 4) run.push(word);
    else runs.push([word]);
  }
  return runs.map((run) => ({
    start: run[0].start / tempo,
    end: run[run.length - 1].end / tempo,
    text: run.map(({ text }) => text).join(joiner),
  }));
}

function atTempo(
  { boundaries, uncertain = [], start = 0, end = Infinity }: Reference,
  tempo: number,
): Reference {
  const scale = (seconds: number) => seconds / tempo;
  return {
    unit: "second",
    boundaries: boundaries.map(scale),
    uncertain: uncertain.map(scale),
    start: scale(start),
    end: scale(end),
  };
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const scratch = join(bench.scratch, "robustness");
  mkdirSync(scratch, { recursive: true });
  for (const [name, joiner] of [
    ["news-en-audio", " "],
    ["reading-zh-audio", ""],
  ] as const) {
    const folder = corpus(bench, `${name}/dev`);
    const audioFiles = readdirSync(folder).filter((file) => !file.endsWith(".json"));
    const originals = await readDev(bench, name);
    for (const { name: change, filter, tempo } of CHANGES) {
      const recordings: LabelledRecording[] = [];
      for (const original of originals) {
        const source = join(folder, audioFiles.find((file) => file.startsWith(`${original.name}.`)) ?? "");
        const changed = join(scratch, "changed.wav");
        execute([
          "ffmpeg",
          "-y",
          "-i",
          source,
          "-filter_complex",
          filter,
          "-ac",
          "1",
          "-ar",
          "16000",
          changed,
        ]);
        recordings.push({
          name: original.name,
          audio: await measureProsody(changed),
          transcript: { kind: "timed", cues: subtitlesOf(original, joiner, tempo) },
          reference: atTempo(original.reference, tempo),
        });
      }
      const f1Of = async (all: LabelledRecording[]) => poolScores(await scoreAll(all, { tolerance: 1 })).f1;
      const alone = [
        { name: "audio alone", figure: await f1Of(recordings.map(audioAlone)) },
        {
          name: "subtitles alone",
          figure: await f1Of(recordings.map(textAlone)),
        },
      ];
      yield {
        what: `${name}, ${change}, with subtitles, F1`,
        figure: await f1Of(recordings),
        peer: alone.reduce((best, one) => (one.figure > best.figure ? one : best)),
        target: { of: "ratio", atLeast: 1 },
      };
    }
  }
}
