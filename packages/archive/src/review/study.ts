import { writeFile } from "node:fs/promises";
import { serialize } from "node:v8";
import type { Frames, Recording, Reference, Transcript } from "@storyseam/core";
import { STORY_FORMATS, type StoryFormat, toMillisecond } from "@storyseam/formats";
import { analyse, chooseStories, rankCandidates, similarityCurve, snapToSpeech } from "@storyseam/segmenter";
import { chaptersInside } from "../chapters/inside.ts";
import { readMarks } from "../chapters/marks.ts";
import type { Subject } from "../edits/changes.ts";
import { type Edits, unedited } from "../edits/edits.ts";
import { concerning, FileError } from "../files/file-error.ts";
import { loadModel } from "../learning/models.ts";
import type { RecordingFiles } from "../recordings/pairing.ts";
import { openPaired, type RecordingOptions, readRecording } from "../recordings/read.ts";
import type { Reporting } from "../reporting.ts";
import { withWarnings } from "../results.ts";
import { transcriptAsAnalysed } from "../segment.ts";
import { checkInside, pathsOf } from "./confinement.ts";
import { withinFolder } from "./failure.ts";
import { keepStudy } from "./kept-studies.ts";
import { type Peak, peaksOf, reachOf } from "./marks.ts";
import { lineLengthsOf, passagesOf } from "./passages.ts";
import type { RecordingView, Summary } from "./views.ts";

/** All that reviewing a recording needs, as plain data. */
export interface Study extends Subject {
  view: RecordingView;
  /** For each 10 ms a byte of intensity in dB, and after all of those a byte of pitch for each. */
  tracks: Uint8Array<ArrayBuffer>;
  transcript?: Transcript;
  /** The model's own stories. */
  proposal: Edits;
  /** The likeliest places, whether chosen or not. */
  peaks: Peak[];
}

export interface StudyOrder {
  /** Nothing outside it may be read. */
  folder: string;
  /** Without its edits. */
  files: RecordingFiles;
  model?: string;
  reading: RecordingOptions;
  /** The study's name in the cache. */
  key: string;
  out: string;
}

/** Finer than the shortest pause and syllable together, so that no onset lies unseen between two steps. */
const ONSET_STEP_SECONDS = 0.1;
/** Pitch is sent in steps of this many hertz, and 0 is unvoiced. */
const PITCH_STEP_HZ = 2.5;
const LEAST_SLIDER_RANGE = 12;
const UNTIMED_FORMATS: StoryFormat[] = ["table", "json", "markdown", "csv"];

/** Analyses a recording into a file, so that a large library need not be held in memory. */
export async function writeStudy(
  { folder, files, model, reading, key, out }: StudyOrder,
  reporting: Reporting,
): Promise<Summary> {
  const notes: string[] = [];
  const options = {
    ...reading,
    ...reporting,
    onNote: (note: string) => notes.push(withinFolder(folder, note)),
  };
  await checkInside(folder, ...pathsOf(files));
  const opened = await openPaired(files, options);
  // Transcription takes up a file of its own name if there is one, which the scan may have barred.
  await checkInside(folder, ...opened.inputs);
  const { recording, warnings } = await readRecording(opened, options);
  const { audio } = recording;
  const analysis = await concerning(opened.text?.path ?? opened.path, async () =>
    analyse(recording, { model: await loadModel(model) }),
  );
  const transcript = await transcriptAsAnalysed(recording, analysis);
  const proposal = unedited(
    withWarnings(await concerning(opened.path, () => chooseStories(analysis)), warnings),
  );
  const chances = rankCandidates(analysis);
  const candidates = chances.map(({ place }) => place);
  const lineLengths = lineLengthsOf(transcript);
  const passages = transcript ? passagesOf(transcript, analysis, candidates) : [];
  const unit = proposal.duration === null ? "line" : "second";
  const length = proposal.duration ?? ([...lineLengths.keys()].at(-1) ?? 0) + 1;
  const storyCount = proposal.stories.length;
  const reach = reachOf(length / storyCount, unit);
  const similarity = similarityCurve(analysis);
  const view: RecordingView = {
    name: files.name,
    language: analysis.language,
    unit,
    length,
    hasAudio: audio !== undefined,
    passages,
    onsets:
      unit === "line" ? passages.slice(1).map(({ place }) => place) : onsetsOf(recording, candidates, length),
    probability: { places: candidates, values: chances.map(({ probability }) => probability) },
    similarity: {
      places: similarity.map(({ place }) => place),
      values: similarity.map((point) => point.similarity),
    },
    reference: await referenceOf(files, unit, options),
    mostStories: Math.min(Math.max(3 * storyCount, LEAST_SLIDER_RANGE), new Set(candidates).size + 1),
    formats: STORY_FORMATS.filter(({ name }) => unit === "second" || UNTIMED_FORMATS.includes(name)),
    notes: [...notes, ...analysis.notes],
  };
  const peaks = peaksOf(chances, reach, storyCount);
  const study: Study = {
    view,
    tracks: tracksOf(audio),
    transcript,
    proposal,
    peaks,
    analysis,
    length,
    reach,
    candidates,
    lineLengths,
  };
  const bytes = serialize(study);
  const summary: Summary = { state: "unreviewed", unit, length, storyCount, pendingCount: storyCount - 1 };
  await concerning(out, () => writeFile(out, bytes));
  if (reading.cache !== false) await keepStudy(key, bytes, summary);
  return summary;
}

/** Every candidate, and each other place where speech begins. */
function onsetsOf(recording: Recording, candidates: number[], seconds: number): number[] {
  const steps = Array.from(
    { length: seconds / ONSET_STEP_SECONDS },
    (_, at) => (at + 1) * ONSET_STEP_SECONDS,
  );
  const onsets = new Set([...candidates, ...snapToSpeech(recording, steps).map(toMillisecond)]);
  return [...onsets].filter((onset) => onset > 0 && onset < seconds).sort((a, b) => a - b);
}

function tracksOf(audio: Frames | undefined): Uint8Array<ArrayBuffer> {
  if (!audio) return new Uint8Array();
  const { intensityDb, f0Hz } = audio;
  const tracks = new Uint8ClampedArray(2 * intensityDb.length);
  tracks.set(intensityDb);
  tracks.set(
    f0Hz.map((hertz) => hertz / PITCH_STEP_HZ),
    intensityDb.length,
  );
  return new Uint8Array(tracks.buffer);
}

/** A reference that cannot be read is no reason to withhold the recording. */
async function referenceOf(
  { references: [path], audio }: RecordingFiles,
  unit: Reference["unit"],
  options: RecordingOptions,
): Promise<Reference | undefined> {
  try {
    const reference = path
      ? (await readMarks(path, options)).reference
      : audio
        ? await chaptersInside(audio)
        : undefined;
    if (reference && reference.unit !== unit)
      throw new FileError(path, `it counts ${reference.unit}s, not ${unit}s`);
    return reference;
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    options.onNote?.(`warning: passed over ${error.message}`);
  }
}
