// Analyses in the cache, so that a restart has nothing to do again. No fault of the cache is an error.
import { resolve } from "node:path";
import { ENGINE } from "../batch/job.ts";
import { readEntry, writeEntry } from "../cache/store.ts";
import { digest } from "../files/digest.ts";
import type { StudyOrder } from "./study.ts";
import type { Summary } from "./views.ts";

/** Raise it when a study's layout changes between releases. */
const FORMAT_VERSION = 1;

/** `stamp` stands for the content of every file that the analysis reads, and for the code that makes it. */
export function studyKey({ folder, files, reading }: Omit<StudyOrder, "out" | "key">, stamp: string): string {
  // An older V8 cannot read what a newer one has serialised.
  const maker = [FORMAT_VERSION, ENGINE, process.versions.v8];
  return digest(JSON.stringify([maker, resolve(folder), files.name, reading, stamp]));
}

/** A summary is an entry of its own, so that listing a library reads no whole study. */
const summaryKey = (key: string) => digest(`summary of ${key}`);

export async function keepStudy(key: string, study: Uint8Array, summary: Summary): Promise<void> {
  await writeEntry(key, study)
    .then(() => writeEntry(summaryKey(key), Buffer.from(JSON.stringify(summary))))
    .catch(() => {});
}

export function recallSummary(key: string): Promise<Summary | undefined> {
  return readEntry(summaryKey(key)).then(
    (bytes) => JSON.parse(bytes.toString()),
    () => undefined,
  );
}

export function recallStudy(key: string): Promise<Buffer | undefined> {
  return readEntry(key).catch(() => undefined);
}
