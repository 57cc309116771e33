import { findSpeech, pausesBetween } from "@storyseam/audio";
import { type LabelledRecording, type Reference, StoryseamError, type TimeSpan } from "@storyseam/core";
import { type Lexicon, loadStemmer } from "@storyseam/text";
import { type Candidates, findCandidates } from "../candidates.ts";
import type { Columns } from "../features/columns.ts";
import { findSayings, type Sayings } from "../features/phrasebook.ts";
import { wordingFeatures } from "../features/table.ts";
import { firstAtLeast } from "../sorted.ts";
import { prepareTranscript } from "../synchronise.ts";
import { speechInTimes } from "../token-times.ts";
import type { Wording } from "../wording.ts";
import { DEGRADATIONS } from "./copies.ts";

/** A labelled recording that has words. */
export interface Text {
  recording: LabelledRecording;
  wording: Wording;
  /** By the audio, where there is some. */
  speech?: TimeSpan[];
}

/** One copy of a recording's transcript, ready to learn from. */
export interface Example {
  /** Which of the corpus's texts it is a copy of. */
  text: number;
  isOriginal: boolean;
  /** Whether its candidates' pauses are those of the audio. */
  isHeard: boolean;
  wording: Wording;
  candidates: Candidates;
  /** The candidates' places and the reference, in one unit: seconds, or tokens. */
  places: Float64Array;
  reference: Reference;
  columns: Columns;
  sayings: Sayings;
}

/** A small corpus is learned in every poorer copy, and a large one in one for each recording. */
const SMALL_CORPUS_TOKENS = 1_000_000;

/** Undefined for a recording without words. */
export async function readText(recording: LabelledRecording): Promise<Text | undefined> {
  const { audio, transcript, reference } = recording;
  if (!transcript) return undefined;
  const heard =
    audio && reference.unit === "second" ? { seconds: audio.seconds, speech: findSpeech(audio) } : undefined;
  return naming(recording, async () => {
    const { wording } = await prepareTranscript(transcript, heard);
    if (wording.tokens.ids.length === 0) return undefined;
    if (reference.unit === (wording.times ? "second" : "line"))
      return { recording, wording, speech: heard?.speech };
    throw new StoryseamError(`the reference counts ${reference.unit}s, which the transcript does not`);
  });
}

/** Does some work on a recording, and puts its name to what the work refuses. */
export async function naming<Result>(
  { name }: LabelledRecording,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw cause instanceof StoryseamError
      ? new StoryseamError(`${name}: ${cause.message}`, { cause })
      : cause;
  }
}

/** The texts, all of one language, each as it is and in poorer copies. */
export async function makeExamples(texts: readonly Text[], lexicon: Lexicon): Promise<Example[]> {
  const stem = await loadStemmer(texts[0].wording.language);
  const isSmall =
    texts.reduce((count, { wording }) => count + wording.tokens.ids.length, 0) < SMALL_CORPUS_TOKENS;
  return texts.flatMap(({ recording, wording, speech }, text) => {
    const degradations = isSmall ? DEGRADATIONS : [DEGRADATIONS[text % DEGRADATIONS.length]];
    const copies = [wording, ...degradations.map((degrade) => degrade(wording, stem))];
    return copies.map((copy, index) => {
      const heard = index % 2 === 0 && copy.times ? speech : undefined;
      const candidates = findCandidates(
        copy,
        copy.times ? pausesBetween(heard ?? speechInTimes(copy.times)) : [],
      );
      return {
        text,
        isOriginal: index === 0,
        isHeard: heard !== undefined,
        wording: copy,
        candidates,
        ...placeCandidates(wording, candidates, recording.reference),
        columns: wordingFeatures(copy, candidates, lexicon),
        sayings: findSayings(copy, candidates.tokens),
      };
    });
  });
}

/** Candidates are placed by the original's times or lines, whatever the copy has lost. */
function placeCandidates(wording: Wording, candidates: Candidates, reference: Reference) {
  const { times } = wording;
  if (times) {
    let latest = 0;
    const places = Float64Array.from(candidates.tokens, (token, row) => {
      latest = Math.max(latest, candidates.times?.[row] ?? times.starts[token]);
      return latest;
    });
    return { places, reference };
  }
  return { places: Float64Array.from(candidates.tokens), reference: inTokens(reference, wording) };
}

/** A reference in lines, with each line turned into its first token. */
export function inTokens(reference: Reference, { lines = [], tokens }: Wording): Reference {
  const tokenAt = (line: number) => tokens.textStarts[firstAtLeast(lines, line)];
  const { boundaries, uncertain, start, end } = reference;
  return {
    unit: reference.unit,
    boundaries: boundaries.map(tokenAt),
    uncertain: uncertain?.map(tokenAt),
    start: start === undefined ? undefined : tokenAt(start),
    end: end === undefined ? undefined : tokenAt(end),
  };
}
