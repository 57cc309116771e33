import type { LabelledRecording, Reference } from "@storyseam/core";
import { chaptersInside } from "../chapters/inside.ts";
import { readMarks } from "../chapters/marks.ts";
import { pendingCount } from "../edits/edits.ts";
import { editsAmong, readEdits } from "../edits/saved.ts";
import { FileError } from "../files/file-error.ts";
import { EDITS_NAME, REFERENCE_NAME } from "../files/names.ts";
import type { AudioOptions } from "../recordings/audio.ts";
import { findUsableRecordings, type PairingOptions, type RecordingFiles } from "../recordings/pairing.ts";
import { openPaired, readRecording } from "../recordings/read.ts";
import { forStep, shortList } from "../reporting.ts";

/** Formats round times, and put a chapter a little before its speech. */
const SAME_MARK_SECONDS = 2;

/** How a folder of labelled recordings is read. */
export interface CorpusOptions extends PairingOptions, AudioOptions {
  /** False to use audio alone. */
  transcript?: false;
}

/** The files of a recording, with its reference read. */
export interface LabelledFiles extends RecordingFiles {
  reference: Reference;
  /** The file that the reference came from. */
  referencePath: string;
}

/** Reads every recording under a folder that has a reference: edits, a `.ref.json`, a chapter file or chapters inside. */
export async function readCorpus(folder: string, options: CorpusOptions = {}): Promise<LabelledRecording[]> {
  return readAllLabelled(await findLabelled(folder, options), options);
}

/** The recordings that have a reference. Those without one are named in a note. */
export async function findLabelled(folder: string, options: CorpusOptions): Promise<LabelledFiles[]> {
  const labelled: LabelledFiles[] = [];
  const unlabelled: string[] = [];
  const halfReviewed: string[] = [];
  for (const files of await findUsableRecordings(folder, options)) {
    const { name, audio, references } = files;
    const reference = references[0]
      ? await undisputedReference(references, options)
      : audio && (await chaptersInside(audio));
    if (reference) labelled.push({ ...files, reference, referencePath: references[0] ?? audio });
    else unlabelled.push(name);
    const edits = editsAmong(files);
    if (edits && pendingCount((await readEdits(edits)).edits) > 0) halfReviewed.push(name);
  }
  if (labelled.length === 0) {
    throw new FileError(
      folder,
      "no recording has a reference; put <stem>.ref.json or a chapter file beside each",
    );
  }
  if (unlabelled.length > 0)
    options.onNote?.(`${folder}: passed over, as they have no reference: ${shortList(unlabelled)}`);
  if (halfReviewed.length > 0) {
    options.onNote?.(
      `warning: ${folder}: unconfirmed boundaries count as true in the edits of ${shortList(halfReviewed)}`,
    );
  }
  return labelled;
}

/** A chapter file may be a model's own export, so it is not trusted over another that says otherwise. */
async function undisputedReference([first, ...others]: string[], options: CorpusOptions): Promise<Reference> {
  const { reference } = await readMarks(first, options);
  if (EDITS_NAME.test(first) || REFERENCE_NAME.test(first)) return reference;
  for (const other of others) {
    const rival = (await readMarks(other, options).catch(() => undefined))?.reference.boundaries;
    const agrees = (boundary: number, at: number) =>
      Math.abs(boundary - reference.boundaries[at]) <= SAME_MARK_SECONDS;
    if (rival && !(rival.length === reference.boundaries.length && rival.every(agrees))) {
      throw new FileError(
        first,
        `${other} gives other stories for the same recording; move away the one that is not the truth`,
      );
    }
  }
  return reference;
}

export async function readAllLabelled(
  all: LabelledFiles[],
  options: CorpusOptions,
): Promise<LabelledRecording[]> {
  const recordings: LabelledRecording[] = [];
  for (const [at, files] of all.entries())
    recordings.push(await readLabelled(files, forStep(options, at, all.length)));
  return recordings;
}

export async function readLabelled(files: LabelledFiles, options: CorpusOptions): Promise<LabelledRecording> {
  const { name, reference, referencePath } = files;
  const { recording } = await readRecording(await openPaired(files, options), options);
  const isTimed = recording.audio !== undefined || recording.transcript?.kind === "timed";
  if (isTimed !== (reference.unit === "second")) {
    throw new FileError(
      referencePath,
      `the reference counts ${reference.unit}s, but the recording has ${isTimed ? "" : "no "}times`,
    );
  }
  return { ...recording, name, reference };
}
