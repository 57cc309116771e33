import { rm } from "node:fs/promises";
import { textCell } from "@storyseam/formats";
import { readStart } from "../files/input.ts";
import { checkOutput, type Protection, scratchBeside, writeOutput } from "../files/output.ts";
import type { ListedStory } from "./receipts.ts";

/** With a byte order mark, without which Excel garbles Chinese. */
const HEADINGS = Buffer.from("\ufefffile,story,start,end,line,title,keywords\r\n");

/** One recording's rows. As bytes, a whole archive's stay out of the heap. */
export function catalogueRows(file: string, stories: readonly ListedStory[]): Uint8Array {
  const rows = stories.map(({ start, end, line, title, keywords }, at) => [
    textCell(file),
    at + 1,
    start?.toFixed(3),
    end?.toFixed(3),
    line === undefined ? "" : line + 1,
    textCell(title),
    textCell(keywords.join("; ")),
  ]);
  return Buffer.from(rows.map((row) => `${row.join(",")}\r\n`).join(""));
}

/** Refuses a path that holds anything but an earlier catalogue. Returns what writing there needs. */
export async function checkCatalogue(path: string, { force, inputs }: Protection): Promise<Protection> {
  await checkOutput(path, { force: true, inputs });
  const head = await readStart(path, HEADINGS.length).catch(() => undefined);
  const protection = { force: force || (head && HEADINGS.equals(head)) };
  await checkOutput(path, protection);
  return protection;
}

export async function writeCatalogue(
  path: string,
  rows: readonly Uint8Array[],
  protection: Protection,
): Promise<void> {
  const draftsIn = scratchBeside(path);
  try {
    await writeOutput(path, [HEADINGS, ...rows], { ...(await checkCatalogue(path, protection)), draftsIn });
  } finally {
    await rm(draftsIn, { recursive: true, force: true }).catch(() => {});
  }
}
