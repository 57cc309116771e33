// A receipt says what a result was made from, so the result itself holds only its stories.
import { mkdir, readFile, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Story } from "@storyseam/core";
import { digest, stampOf } from "../files/digest.ts";
import { concerning, FileError } from "../files/file-error.ts";
import { openInput } from "../files/input.ts";
import { checkOutput, scratchBeside, writeOutputs } from "../files/output.ts";
import { inputsOf, type Job } from "./job.ts";

const RECEIPT_VERSION = 1;

/** What a catalogue tells of a story. */
export type ListedStory = Pick<Story, "start" | "end" | "line" | "title" | "keywords">;

/** A result that is ready to be written. */
export interface Made {
  fingerprint: string;
  text: string;
  stories: ListedStory[];
}

/** A result that stands on disk. */
export interface Done {
  stories: ListedStory[];
  /** Whether an earlier run made it. */
  skipped: boolean;
  notes: string[];
}

interface Receipt extends Omit<Made, "text"> {
  version: number;
  /** The digests of the result, and of the one that it replaces, which a kill may have left in its place. */
  result: string;
  replaced?: string;
}

export function receiptPath(out: string): string {
  return join(dirname(out), ".storyseam", digest(basename(out)).slice(0, 32));
}

/** A digest of all that a result depends on. It holds no folder, so every machine finds the same. */
export async function fingerprintOf(job: Job, inputs: string[] = inputsOf(job)): Promise<string> {
  const stamps = inputs
    .toSorted()
    .map(async (path) => [basename(path), await concerning(path, () => stampOf(path))]);
  return digest(JSON.stringify([job.engine, job.model?.digest, job.settings, await Promise.all(stamps)]));
}

function readReceipt(out: string): Promise<Receipt | undefined> {
  return readFile(receiptPath(out), "utf8")
    .then(JSON.parse)
    .then((receipt) =>
      receipt.version === RECEIPT_VERSION && Array.isArray(receipt.stories) ? receipt : undefined,
    )
    .catch(() => undefined);
}

/** Whose file stands at a result's path. One that we wrote and that is now empty or broken is still ours. */
async function ownerOf(
  out: string,
  existing: Buffer,
  receipt: Receipt | undefined,
): Promise<"ours" | "edited" | "other"> {
  if (receipt && [receipt.result, receipt.replaced].includes(digest(existing))) return "ours";
  const { describeText } = await import("../files/text.ts");
  const { kind, format } = await describeText(await openInput(out), {});
  if (receipt) return kind === "unreadable" ? "ours" : "edited";
  return kind === "result" || format === "markdown" ? "ours" : "other";
}

/** The job's result, if an earlier run made it from the same inputs, model and settings. */
export async function recall(job: Job): Promise<Done | undefined> {
  const receipt = await readReceipt(job.out);
  if (!receipt || receipt.fingerprint !== (await fingerprintOf(job).catch(() => undefined))) return undefined;
  const existing = await readFile(job.out).catch(() => undefined);
  if (!existing) return undefined;
  const isIntact = digest(existing) === receipt.result;
  if (!isIntact && (job.force || (await ownerOf(job.out, existing, receipt)) === "ours")) return undefined;
  await removeDrafts(job.out);
  const notes = isIntact ? [] : [`${job.out}: kept, as it has been edited; --force replaces it`];
  return { stories: receipt.stories, skipped: true, notes };
}

/** Writes the receipt and then the result. A kill between the two leaves a receipt that matches nothing. */
export async function save(job: Job, { text, ...made }: Made): Promise<void> {
  const { out, files } = job;
  const inputs = [files.audio ?? [], files.transcripts, job.model?.path ?? []].flat();
  await checkOutput(out, { force: true, inputs });
  const existing = await readFile(out).catch(() => undefined);
  const isSame = existing?.equals(Buffer.from(text));
  const owner = existing ? await ownerOf(out, existing, await readReceipt(out)) : "other";
  if (!isSame && !job.force && owner !== "ours") {
    if (owner === "edited") throw new FileError(out, "the file has been edited; pass --force to replace it");
    await checkOutput(out, {});
  }
  const replaced = existing && !isSame ? digest(existing) : undefined;
  const receipt: Receipt = { version: RECEIPT_VERSION, ...made, result: digest(text), replaced };
  await concerning(out, () => mkdir(dirname(receiptPath(out)), { recursive: true }));
  const outputs = [{ path: receiptPath(out), content: `${JSON.stringify(receipt)}\n` }];
  if (!isSame) outputs.push({ path: out, content: text });
  await writeOutputs(outputs, { force: true, draftsIn: scratchBeside(receiptPath(out)) });
  await removeDrafts(out);
}

/** A second run may be drafting there at this moment, and will then tidy up itself. */
function removeDrafts(out: string): Promise<void> {
  return rm(scratchBeside(receiptPath(out)), { recursive: true, force: true }).catch(() => {});
}
