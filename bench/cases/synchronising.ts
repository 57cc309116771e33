import { readCorpus } from "@storyseam/archive";
import type { Cue, Transcript } from "@storyseam/core";
import { poolScores } from "@storyseam/evaluation";
import { scoreSegmentation, segment, synchronise } from "@storyseam/segmenter";
import { type Bench, corpus } from "../bench.ts";
import type { Row } from "../row.ts";

const CORPORA = {
  "news-en-audio": { wordsPerCue: 8, space: " " },
  "reading-zh-audio": { wordsPerCue: 14, space: "" },
};
/** The first is no fault. */
const FAULTS = [
  { rate: 1, offset: 0 },
  { rate: 1, offset: 2 },
  { rate: 1, offset: 45 },
  { rate: 25 / 23.976, offset: 0 },
  { rate: 23.976 / 25, offset: 5 },
];
const TOLERANCE_SECONDS = 0.6;

/** Subtitles of so many words each, wherever the pauses are. */
function cutEvenly(cues: Cue[], wordsPerCue: number, space: string): Cue[] {
  const words = cues.flatMap((cue) => cue.words ?? []);
  return Array.from({ length: Math.ceil(words.length / wordsPerCue) }, (_, at) => {
    const own = words.slice(at * wordsPerCue, (at + 1) * wordsPerCue);
    return {
      start: own[0].start,
      end: own[own.length - 1].end,
      text: own.map(({ text }) => text).join(space),
    };
  });
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  for (const [name, { wordsPerCue, space }] of Object.entries(CORPORA)) {
    const recordings = (await readCorpus(corpus(bench, `${name}/dev`))).flatMap(
      ({ audio, transcript, ...rest }) =>
        audio && transcript?.kind === "timed" ? [{ ...rest, audio, cues: transcript.cues }] : [],
    );
    const cutters = {
      "at pauses": (cues: Cue[]) => cues,
      evenly: (cues: Cue[]) => cutEvenly(cues, wordsPerCue, space),
    };
    for (const [how, cut] of Object.entries(cutters)) {
      let moved = 0;
      let mended = 0;
      for (const { audio, cues: spoken } of recordings) {
        const right = cut(spoken);
        for (const [index, { rate, offset }] of FAULTS.entries()) {
          const cues = right.map(({ start, end, text }) => ({
            start: rate * start + offset,
            end: rate * end + offset,
            text,
          }));
          // A fault that goes unseen may leave the subtitles running past the audio, which is refused.
          const result = await synchronise({ kind: "timed", cues }, audio).catch(() => undefined);
          const fits = result?.transcript.cues.every(
            ({ start }, at) => Math.abs(start - right[at].start) < TOLERANCE_SECONDS,
          );
          if (index === 0) moved += Number(result?.notes.length !== 0);
          else if (fits) mended++;
        }
      }
      const faultCount = recordings.length * (FAULTS.length - 1);
      yield {
        what: `${name}, cut ${how}, wrongly moved`,
        figure: moved,
        target: { of: "figure", atMost: 0 },
      };
      yield { what: `${name}, cut ${how}, realigned`, figure: (100 * mended) / faultCount, unit: "%" };
    }

    const f1With = async (transcriptOf: (cues: Cue[]) => Transcript | undefined) => {
      const scores = [];
      for (const { cues, ...recording } of recordings) {
        const stories = await segment({ audio: recording.audio, transcript: transcriptOf(cues) });
        scores.push(scoreSegmentation(recording, stories, { tolerance: 1 }));
      }
      return poolScores(scores).f1;
    };
    yield {
      what: `${name}, F1 with its text on one line`,
      figure: await f1With((cues) => ({
        kind: "untimed",
        lines: [{ line: 0, text: cues.map(({ text }) => text).join(space) }],
      })),
      peer: { name: "audio alone", figure: await f1With(() => undefined) },
      target: { of: "ratio", atLeast: 1 },
    };
  }
}
