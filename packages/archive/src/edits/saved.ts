import { createHash } from "node:crypto";
import { rm } from "node:fs/promises";
import { type ReadOptions, readSegmentation } from "@storyseam/formats";
import * as v from "valibot";
import { concerning, FileError } from "../files/file-error.ts";
import { openInput, readWhole } from "../files/input.ts";
import { EDITS_NAME } from "../files/names.ts";
import { writeOutput } from "../files/output.ts";
import { type RecordingFiles, recordingOfAudio } from "../recordings/pairing.ts";
import type { Reporting } from "../reporting.ts";
import type { Edits } from "./edits.ts";

/** Edits as they stand on disk. */
export interface SavedEdits {
  edits: Edits;
  /** Differs whenever the file's content does. */
  revision: string;
}

/** What edits hold beyond a result. */
const ADDED_FIELDS = v.object({
  stories: v.array(
    v.object({ state: v.picklist(["proposed", "confirmed"]), renamed: v.optional(v.literal(true)) }),
  ),
  rejected: v.array(v.pipe(v.number(), v.finite(), v.minValue(0))),
});

export function revisionOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("base64url");
}

export function editsAmong({ references }: RecordingFiles): string | undefined {
  return references.find((path) => EDITS_NAME.test(path));
}

/** The path of the edits beside a recording, if it has any. */
export async function savedEditsOf(
  path: string,
  { encoding, onNote }: ReadOptions & Reporting,
): Promise<string | undefined> {
  const edits = editsAmong(await recordingOfAudio(path, { encoding }));
  if (edits) onNote?.(`using the edits ${edits}`);
  return edits;
}

/** A file that still holds the `known` edits is not parsed again. */
export async function readEdits(path: string, known?: SavedEdits): Promise<SavedEdits> {
  const bytes = await readWhole(await openInput(path));
  const revision = revisionOf(bytes);
  if (revision === known?.revision) return known;
  const segmentation = await concerning(path, () => readSegmentation(bytes));
  const [issue] = v.safeParse(ADDED_FIELDS, segmentation).issues ?? [];
  if (issue) throw new FileError(path, `${v.getDotPath(issue)} is missing or wrong, so these are not edits`);
  return { edits: segmentation as Edits, revision };
}

export async function writeEdits(path: string, edits: Edits): Promise<SavedEdits> {
  const text = `${JSON.stringify(edits, null, 2)}\n`;
  await writeOutput(path, text, { force: true });
  return { edits, revision: revisionOf(text) };
}

export async function removeEdits(path: string): Promise<undefined> {
  await concerning(path, () => rm(path));
}
