import { findFfmpeg } from "@storyseam/audio/node";
import type { Reference } from "@storyseam/core";
import { readId3Chapters, readReference, referenceOfChapters } from "@storyseam/formats";
import { concerning } from "../files/file-error.ts";
import { openAudioFile } from "./container.ts";
import { probe } from "./ffmpeg-files.ts";
import { readTag } from "./id3.ts";

/** The chapters inside an audio file, if it has any. Only an MP3's can be found without ffmpeg. */
export function chaptersInside(path: string): Promise<Reference | undefined> {
  return concerning(path, async () => {
    const { container } = await openAudioFile(path);
    if (container === "mp3") {
      const chapters = readId3Chapters(await readTag(path));
      return chapters.length > 0 ? referenceOfChapters(chapters) : undefined;
    }
    if (!container || !findFfmpeg()) return undefined;
    const { metadata } = await probe(path);
    return metadata.includes("\n[CHAPTER]\n") ? readReference(metadata, { encoding: "utf-8" }) : undefined;
  });
}
