import { mkdtempSync, rmSync } from "node:fs";
import { lstat, mkdir, open, rename, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { onExit } from "signal-exit";
import { digest } from "./digest.ts";
import { concerning, FileError } from "./file-error.ts";

/** What a write may replace. */
export interface Protection {
  /** Replaces a file that exists, unless it is an input. */
  force?: boolean;
  /** Files that are never replaced, under any name. */
  inputs?: readonly string[];
}

interface Drafting extends Protection {
  /** A folder to draft in, on the outputs' disk. Removing it later also removes what a killed run left there. */
  draftsIn?: string;
}

/** A hidden place beside a file, the same on every run, for work on that file. */
export function scratchBeside(path: string): string {
  return join(dirname(path), `.storyseam-${digest(basename(path)).slice(0, 16)}`);
}

/** A file's text, in one piece or several, or what writes it to a draft. The draft's folder may hold scratch files. */
export type Content = string | Iterable<string | Uint8Array> | ((draftPath: string) => Promise<void>);

/** Refuses a path that may not be written. Call it before long work, so that the work is not wasted. */
export async function checkOutput(path: string, { force, inputs = [] }: Protection): Promise<void> {
  if (/[\\/]$/.test(path)) throw new FileError(path, "this names a folder, not a file");
  const entry = await lstat(path).catch(() => undefined);
  if (!entry) return;
  const existing = await stat(path, { bigint: true }).catch(() => undefined);
  if (existing && !existing.isFile()) {
    throw new FileError(
      path,
      existing.isDirectory() ? "this is a folder, not a file" : "this is not a regular file",
    );
  }
  for (const input of inputs) {
    const stats = await stat(input, { bigint: true }).catch(() => undefined);
    if (stats && stats.ino === existing?.ino && stats.dev === existing.dev) {
      throw new FileError(path, "this is an input, which is never overwritten; choose another name");
    }
  }
  if (!force) throw new FileError(path, "the file exists; pass --force to replace it");
}

/** Writes a file whole or not at all, making its folder if need be. */
export function writeOutput(path: string, content: Content, protection: Drafting = {}): Promise<void> {
  return writeOutputs([{ path, content }], protection);
}

/**
 * Writes files of one folder. All are drafted in a hidden folder there before any is renamed into place, and that
 * folder goes on a failure, a signal or an exit. A child process that outlives it has nowhere left to write.
 */
export async function writeOutputs(
  outputs: readonly { path: string; content: Content }[],
  protection: Drafting,
): Promise<void> {
  const checkAll = async () => {
    for (const { path } of outputs) await checkOutput(path, protection);
  };
  await checkAll();
  const folder = protection.draftsIn ?? dirname(outputs[0].path);
  let drafts = "";
  const removeDrafts = () => rmSync(drafts, { recursive: true, force: true });
  const forgetOnExit = onExit(removeDrafts);
  try {
    await concerning(outputs[0].path, async () => {
      await mkdir(folder, { recursive: true });
      drafts = mkdtempSync(join(folder, ".storyseam-"));
    });
    const draftOf = (index: number) => join(drafts, String(index));
    for (const [index, { path, content }] of outputs.entries()) {
      await concerning(path, () => writeDraft(draftOf(index), content));
    }
    // Drafting may have taken long enough for someone else to write there.
    await checkAll();
    for (const [index, { path }] of outputs.entries())
      await concerning(path, () => rename(draftOf(index), path));
  } finally {
    removeDrafts();
    forgetOnExit();
  }
}

async function writeDraft(path: string, content: Content): Promise<void> {
  await (typeof content === "function" ? content(path) : writeFile(path, content));
  // Without this, a power cut could leave the new name on an empty file.
  const draft = await open(path, "r+");
  await draft.sync().finally(() => draft.close());
}
