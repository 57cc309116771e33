import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { type FfmpegLogLine, ffmpegInput, runFfmpeg } from "@storyseam/audio/node";
import { StoryseamError } from "@storyseam/core";

/** A picture that is attached to audio, such as its cover. */
export interface Picture {
  streamIndex: number;
  mimeType: string;
  fileName?: string;
}

/** What ffmpeg finds in a file without reading its sound. */
export interface Probe {
  /** Its tags and chapters, as an FFmetadata file. */
  metadata: Buffer;
  pictures: Picture[];
  /** Attachments that are not pictures, such as fonts. */
  attachmentCount: number;
  /** The codes of its data tracks, such as `gpmd` for a camera's telemetry. A track of chapters is left out. */
  dataTracks: string[];
}

/** Runs ffmpeg with the given arguments, to write one file. */
export async function writeWithFfmpeg(path: string, args: string[]): Promise<void> {
  let lateFailure: string | undefined;
  // ffmpeg 5 still exits with 0 when the disk fills as it ends the file.
  const onLog = ({ text }: FfmpegLogLine) => {
    lateFailure ??= /^Error (?:writing trailer|closing file).*: (.*)/.exec(text)?.[1];
  };
  await buffer(runFfmpeg([...args, `file:${resolve(path)}`], { onLog }));
  if (lateFailure) throw new StoryseamError(`ffmpeg failed: ${lateFailure}`);
}

export async function probe(path: string): Promise<Probe> {
  const pictures: Picture[] = [];
  const dataTracks: string[] = [];
  let attachmentCount = 0;
  let current: Picture | undefined;
  // Tags are printed deeper than the lines of streams, so a title cannot pass for one.
  const onLog = ({ text }: FfmpegLogLine) => {
    const [, index, kind, codec] = /^ {2}Stream #0:(\d+)\S*: (\w+): (\w+)/.exec(text) ?? [];
    if (!index) {
      if (current) current.fileName ??= /^ {6}filename +: (.*)/.exec(text)?.[1];
      return;
    }
    if (kind === "Attachment") attachmentCount++;
    const code = /\(([^()]+) \/ 0x/.exec(text)?.[1] ?? codec;
    if (kind === "Data" && code !== "text") dataTracks.push(code);
    const mimeType = `image/${codec === "mjpeg" ? "jpeg" : codec}`;
    current = text.includes("(attached pic)") ? { streamIndex: Number(index), mimeType } : undefined;
    if (current) pictures.push(current);
  };
  const metadata = await buffer(runFfmpeg([...ffmpegInput(path), "-f", "ffmetadata", "pipe:1"], { onLog }));
  return { metadata, pictures, attachmentCount, dataTracks };
}

/** The bytes of an attached picture. */
export function readPicture(path: string, { streamIndex }: Picture): Promise<Buffer> {
  return buffer(
    runFfmpeg([...ffmpegInput(path), "-map", `0:${streamIndex}`, "-c", "copy", "-f", "image2pipe", "pipe:1"]),
  );
}
