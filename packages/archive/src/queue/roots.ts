import { lstat, realpath } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Job } from "../batch/job.ts";
import { receiptPath } from "../batch/receipts.ts";
import { FileError } from "../files/file-error.ts";
import { scratchBeside } from "../files/output.ts";
import { leadsOutside } from "../review/confinement.ts";
import { transcriptPaths } from "../transcription/beside.ts";

/** Refuses a job that would read or write anything outside the roots, by its path or through a link. */
export async function checkRoots(job: Job, roots: readonly string[]): Promise<void> {
  const { name, audio, transcripts } = job.files;
  const saved = audio && job.settings.transcribes ? transcriptPaths(name, audio) : [];
  const written = [job.out, receiptPath(job.out), ...saved];
  // A write replaces a link rather than following it, so the folder that holds the link counts too.
  const places = written.flatMap((path) => [path, dirname(path), scratchBeside(path)]);
  for (const path of [audio ?? [], transcripts, job.model?.path ?? [], places].flat()) {
    // After a link, `..` does not mean what it seems to.
    const real =
      path === resolve(path) && (await realpath(await nearestThatExists(path)).catch(() => undefined));
    const outside = await Promise.all(roots.map((root) => !real || leadsOutside(root, real)));
    if (outside.every(Boolean)) throw new FileError(path, "this is not under any --root of the worker");
  }
}

function nearestThatExists(path: string): Promise<string> {
  return lstat(path).then(
    () => path,
    () => (dirname(path) === path ? path : nearestThatExists(dirname(path))),
  );
}
