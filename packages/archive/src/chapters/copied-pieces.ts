import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { ffmpegInput } from "@storyseam/audio/node";
import type { Chapter } from "@storyseam/formats";
import type { Container } from "./container.ts";
import { writeWithFfmpeg } from "./ffmpeg-files.ts";

/** Gives what writes one chapter of a compressed file to a draft, not re-encoded. All drafts must be in one folder. */
export function pieceCopier(
  path: string,
  container: Container,
  chapters: readonly Chapter[],
): (at: number, draft: string) => Promise<void> {
  const write = (at: number, draft: string, input: string[]) => {
    // Ogg keeps its tags with the track.
    const tag = container === "ogg" ? "-metadata:s:a:0" : "-metadata";
    const tags = [tag, `title=${chapters[at].title}`, tag, `track=${at + 1}/${chapters.length}`];
    // A copied FLAC stream would keep the whole file's length in its header, and encoding it again loses nothing.
    const codec = container === "flac" ? [] : ["-c", "copy"];
    return writeWithFfmpeg(draft, [...input, ...SOUND_ONLY, ...tags, ...codec, "-f", container]);
  };
  if (container !== "mp3" || chapters.length < 2)
    return (at, draft) => write(at, draft, seeking(path, chapters, at));

  // MP3 has no index, so each seek would read from the start. It is cut in one pass, and the pieces are then tagged.
  let cut: Promise<string> | undefined;
  return async (at, draft) => {
    cut ??= cutInOnePass(path, chapters, `${resolve(draft)}-piece-`);
    const piece = `${await cut}${at}`;
    await write(at, draft, ["-f", "mp3", ...ffmpegInput(piece)]);
    await rm(piece);
  };
}

const SOUND_ONLY = ["-map", "0:a:0", "-map_chapters", "-1"];

function seeking(path: string, chapters: readonly Chapter[], at: number): string[] {
  const { start, end } = chapters[at];
  return [
    at > 0 ? ["-ss", start.toFixed(3)] : [],
    ffmpegInput(path),
    at + 1 < chapters.length ? ["-t", (end - start).toFixed(3)] : [],
    // A seek lands on the page or key frame before the cut.
    at > 0 ? ["-copypriorss", "0"] : [],
  ].flat();
}

/** Writes each chapter to the prefix and its number, and returns the prefix. */
async function cutInOnePass(path: string, chapters: readonly Chapter[], prefix: string): Promise<string> {
  const times = chapters.slice(1).map(({ start }) => start.toFixed(3));
  await writeWithFfmpeg(`${prefix.replaceAll("%", "%%")}%d`, [
    ...ffmpegInput(path),
    ...SOUND_ONLY,
    ...["-c", "copy", "-f", "segment", "-segment_format", "mp3", "-segment_times", times.join(",")],
  ]);
  return prefix;
}
