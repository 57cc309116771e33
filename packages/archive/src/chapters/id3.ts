import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { type Chapter, id3TagLength, writeId3Chapters } from "@storyseam/formats";
import { concerning } from "../files/file-error.ts";
import { readStart } from "../files/input.ts";

const TAG_HEADER_BYTES = 10;

/** The ID3v2 tag at the start of an MP3; no bytes if it has none. */
export async function readTag(path: string): Promise<Uint8Array> {
  return readStart(path, id3TagLength(await readStart(path, TAG_HEADER_BYTES)));
}

/** Writes a new tag, and then streams the rest of the MP3 as it is. */
export async function embedInMp3(path: string, chapters: Chapter[], draft: string): Promise<void> {
  const tag = await readTag(path);
  await writeFile(draft, await concerning(path, () => writeId3Chapters(tag, chapters)));
  await writeFile(draft, createReadStream(path, { start: tag.length, highWaterMark: 1 << 20 }), {
    flag: "a",
  });
}
