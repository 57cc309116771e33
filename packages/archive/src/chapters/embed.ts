import { extname } from "node:path";
import { findFfmpeg } from "@storyseam/audio/node";
import type { Chapter, ReadOptions } from "@storyseam/formats";
import { savedEditsOf } from "../edits/saved.ts";
import { FileError } from "../files/file-error.ts";
import { AUDIO_NAME } from "../files/names.ts";
import { checkOutput, writeOutput } from "../files/output.ts";
import { describeInput } from "../recordings/audio.ts";
import { type Reporting, shortList } from "../reporting.ts";
import { type AudioFile, CONTAINERS, type Container, hasExtensionOf, openAudioFile } from "./container.ts";
import { embedInMp3 } from "./id3.ts";
import { chaptersOfMarks, readMarks, storiesOfMarks } from "./marks.ts";
import { remuxWithChapters } from "./remux.ts";

/** Options of {@link embedChapters}. */
export interface EmbedOptions extends ReadOptions, Reporting {
  /** A result, a reference, a chapter file, show notes, or other audio with chapters. The default is the saved edits. */
  stories?: string;
  /** The copy to write. */
  out: string;
  /** Replaces a file that exists, unless it is an input. */
  force?: boolean;
}

/** Writes a copy of the audio, not re-encoded, with chapters in place of any that it had. MP3 needs no ffmpeg. */
export async function embedChapters(path: string, options: EmbedOptions): Promise<Chapter[]> {
  const { out, force, onNote } = options;
  const audio = await openAudioFile(path);
  const container = containerOfCopy(audio, out);
  const stories = options.stories ?? (await savedEditsOf(path, options));
  if (!stories) throw new FileError(path, "it has no saved edits; name a file of stories with --stories");
  const protection = { force, inputs: [path, stories] };
  await checkOutput(out, protection);
  const marks = await readMarks(stories, options);
  const { seconds } = await describeInput({ name: path, source: path }, options);
  const chapters = chaptersOfMarks(marks, await storiesOfMarks(marks, seconds));

  const writeCopy = async (draft: string) => {
    if (container === "mp3") return embedInMp3(path, chapters, draft);
    const lost = await remuxWithChapters({ ...audio, container }, chapters, draft);
    if (lost.length > 0) onNote?.(`warning: ${out}: ffmpeg could not copy ${shortList(lost)}`);
  };
  await writeOutput(out, writeCopy, protection);
  return chapters;
}

/** Refuses audio that cannot take chapters, and a name that promises another format. */
function containerOfCopy({ path, container }: AudioFile, out: string): Container {
  if (!container || container === "flac") {
    throw new FileError(
      path,
      "chapters go into MP3, M4A, M4B, MP4, MOV, Ogg, MKV and WebM only, and this is none of them",
    );
  }
  if (container !== "mp3" && !findFfmpeg()) {
    throw new FileError(path, "outside MP3, writing chapters needs ffmpeg: install it and put it on PATH");
  }
  if (AUDIO_NAME.test(out) && extname(out) !== extname(path) && !hasExtensionOf(out, container)) {
    throw new FileError(
      out,
      `the audio is copied, not converted, so name the copy ${CONTAINERS[container][0]}`,
    );
  }
  return container;
}
