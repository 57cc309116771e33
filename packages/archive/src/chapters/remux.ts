import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { ffmpegInput } from "@storyseam/audio/node";
import { StoryseamError } from "@storyseam/core";
import { type Chapter, fullClock, writeFfmetadata } from "@storyseam/formats";
import { concerning } from "../files/file-error.ts";
import type { AudioFile, Container } from "./container.ts";
import { type Probe, probe, readPicture, writeWithFfmpeg } from "./ffmpeg-files.ts";

interface Job extends AudioFile {
  found: Probe;
  chapters: Chapter[];
  /** Writes a file that lasts as long as the draft, and returns ffmpeg's name for it. */
  scratch(content: string | Uint8Array): Promise<string>;
}

/** The Nero chapter list counts in one byte. The QuickTime chapter track, which is written too, has no limit. */
const MOST_NERO_CHAPTERS = 255;
/** Ogg's chapter tags have three digits. */
const MOST_OGG_CHAPTERS = 1000;
const FRONT_COVER = 3;
/** Tags that describe the container or its writer, and rightly change. */
const MUXER_TAGS = /^(encoder|major_brand|minor_version|compatible_brands|creation_time)$/;

/** Copies every track into a new file with these chapters. Returns what ffmpeg could not carry over. */
export async function remuxWithChapters(
  audio: AudioFile & { container: Container },
  chapters: Chapter[],
  draft: string,
): Promise<string[]> {
  const { path, container } = audio;
  const found = await concerning(path, () => probe(path));
  let scratchCount = 0;
  const scratch = async (content: string | Uint8Array) => {
    const file = resolve(`${draft}-${scratchCount++}`);
    await writeFile(file, content);
    return `file:${file}`;
  };
  const args = await argumentsFor(container)({ ...audio, found, chapters, scratch });
  await writeWithFfmpeg(draft, [...ffmpegInput(path), ...args, "-c", "copy", "-f", container]);
  return missingFrom(await probe(draft), found);
}

function argumentsFor(container: Container): (job: Job) => Promise<string[]> {
  if (container === "ogg") return oggArguments;
  return container === "mp4" || container === "mov" ? mp4Arguments : matroskaArguments;
}

function missingFrom(copy: Probe, original: Probe): string[] {
  const keptTags = tagNames(copy);
  const tags = tagNames(original).filter((name) => !keptTags.includes(name) && !MUXER_TAGS.test(name));
  const pictures = original.pictures.slice(copy.pictures.length);
  const tracks = original.dataTracks.filter((code) => !copy.dataTracks.includes(code));
  return [
    ...tracks.map((code) => `a data track (${code})`),
    ...pictures.map(({ mimeType }) => `a picture (${mimeType})`),
    ...tags.map((name) => `the tag ${name}`),
  ];
}

function tagNames({ metadata }: Probe): string[] {
  const [tags] = metadata.toString().split("\n[CHAPTER]\n");
  return [...tags.matchAll(/(?<!\\)\n([^=\n]+)=/g)].map(([, name]) => name.toLowerCase());
}

async function chapterArguments({ chapters, scratch }: Job): Promise<string[]> {
  return [
    ["-f", "ffmetadata", "-i", await scratch(writeFfmetadata(chapters)), "-map_chapters", "1", "-map", "0"],
    // An FFmetadata file cannot end a title with a backslash, and an argument can.
    ...chapters.map(({ title }, at) => (title.endsWith("\\") ? [`-metadata:c:${at}`, `title=${title}`] : [])),
  ].flat();
}

async function mp4Arguments(job: Job): Promise<string[]> {
  const flags = job.chapters.length > MOST_NERO_CHAPTERS ? "+faststart+disable_chpl" : "+faststart";
  // The old chapters are a data track, and ffmpeg can write few others. It remakes a timecode track by itself.
  return [
    ...(await chapterArguments(job)),
    "-dn",
    "-movflags",
    flags,
    ...(job.brand ? ["-brand", job.brand] : []),
  ];
}

/** ffmpeg would turn an attached picture into a video track, so each is taken out and attached again. */
async function matroskaArguments(job: Job): Promise<string[]> {
  const { path, found, scratch } = job;
  const args = await chapterArguments(job);
  for (const [at, picture] of found.pictures.entries()) {
    const tag = `-metadata:s:t:${found.attachmentCount + at}`;
    args.push(
      "-map",
      `-0:${picture.streamIndex}`,
      "-attach",
      await scratch(await readPicture(path, picture)),
    );
    args.push(tag, `mimetype=${picture.mimeType}`, tag, `filename=${picture.fileName ?? "cover"}`);
  }
  return args;
}

/**
 * Chapters and the cover are written as the tags that they are in Ogg. Left to itself, ffmpeg 5 drops the cover,
 * and puts a chapter a second late if it starts in the second half of a second.
 */
async function oggArguments({ path, found, chapters, scratch }: Job): Promise<string[]> {
  if (chapters.length > MOST_OGG_CHAPTERS) {
    throw new StoryseamError(`Ogg holds at most ${MOST_OGG_CHAPTERS} chapters, not ${chapters.length}`);
  }
  const [cover] = found.pictures;
  // A picture is too long for a command line.
  const coverTag = cover
    ? `METADATA_BLOCK_PICTURE=${pictureBlock(await readPicture(path, cover), cover.mimeType)}\n`
    : "";
  const tags = chapters.flatMap(({ start, title }, at) => {
    const name = `CHAPTER${String(at).padStart(3, "0")}`;
    return [`${name}=${fullClock(start)}`, `${name}NAME=${title}`];
  });
  return [
    ["-f", "ffmetadata", "-i", await scratch(`;FFMETADATA1\n${coverTag}`)],
    ["-map", "0:V?", "-map", "0:a", "-map_chapters", "-1"],
    ["-map_metadata:s:a:0", "0:s:a:0", "-map_metadata:s:a:0", "1:g"],
    ...tags.map((tag) => ["-metadata:s:a:0", tag]),
  ].flat();
}

/** FLAC's picture block in base 64, without a description, and with its size and colours left unstated. */
function pictureBlock(image: Buffer, mimeType: string): string {
  const integers = (...values: number[]) => {
    const bytes = Buffer.alloc(4 * values.length);
    for (const [at, value] of values.entries()) bytes.writeUInt32BE(value, 4 * at);
    return bytes;
  };
  const fields = [
    integers(FRONT_COVER, mimeType.length),
    Buffer.from(mimeType),
    integers(0, 0, 0, 0, 0, image.length),
  ];
  return Buffer.concat([...fields, image]).toString("base64");
}
