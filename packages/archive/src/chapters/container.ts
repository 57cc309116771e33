import { extname } from "node:path";
import { recogniseAudio } from "@storyseam/audio/node";
import { concerning, FileError } from "../files/file-error.ts";
import { openInput } from "../files/input.ts";
import { isAudio } from "../recordings/roles.ts";

/** The containers whose sound can be copied without re-encoding, each with its extensions, the usual one first. */
export const CONTAINERS = {
  mp3: [".mp3", ".mp2"],
  mp4: [".m4a", ".m4b", ".mp4", ".m4v", ".3gp"],
  mov: [".mov"],
  ogg: [".ogg", ".opus", ".oga", ".ogv", ".spx"],
  matroska: [".mka", ".mkv"],
  webm: [".webm"],
  flac: [".flac"],
} as const;

/** Each is also ffmpeg's name for the muxer. */
export type Container = keyof typeof CONTAINERS;

/** An audio file that can be opened more than once. */
export interface AudioFile {
  path: string;
  /** Absent for any other kind of audio. */
  container?: Container;
  /** What an MP4 file says that it is, such as `M4B `, by which players know an audiobook. */
  brand?: string;
}

export async function openAudioFile(path: string): Promise<AudioFile> {
  const input = await openInput(path);
  if (typeof input.source !== "string")
    throw new FileError(input.name, "this needs the audio as a file, not a pipe");
  if (!(await isAudio(input))) throw new FileError(path, "the file is not audio or video in a known format");
  const format = await concerning(path, () => recogniseAudio(path));
  const family = format?.container ?? format?.decoder;
  const opening = Buffer.from(input.head).toString("latin1", 0, 64);
  if (family === "mp4") {
    const brand = /^.{4}ftyp([ -~]{4})/s.exec(opening)?.[1];
    return brand && brand !== "qt  " ? { path, container: "mp4", brand } : { path, container: "mov" };
  }
  if (family === "matroska" && opening.includes("webm")) return { path, container: "webm" };
  return { path, container: family === "wav" || family === "sphere" ? undefined : family };
}

/** Whether a file's name suits a container. */
export function hasExtensionOf(path: string, container: Container): boolean {
  return CONTAINERS[container].some((extension) => extension === extname(path).toLowerCase());
}
