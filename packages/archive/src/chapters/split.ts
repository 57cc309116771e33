import { extname, join } from "node:path";
import { findFfmpeg, openAudio } from "@storyseam/audio/node";
import type { Segmentation, Transcript } from "@storyseam/core";
import { type Chapter, splitTranscript, writeWebVtt } from "@storyseam/formats";
import { savedEditsOf } from "../edits/saved.ts";
import { writeOutputs } from "../files/output.ts";
import { describeInput } from "../recordings/audio.ts";
import { openRecording, type RecordingOptions } from "../recordings/read.ts";
import { CONTAINERS, type Container, hasExtensionOf, openAudioFile } from "./container.ts";
import { pieceCopier } from "./copied-pieces.ts";
import { chaptersOfMarks, readMarks, storiesOfMarks } from "./marks.ts";
import { pieceNames } from "./piece-names.ts";
import { readSynchronised } from "./synchronised.ts";
import { WavCutter } from "./wav-pieces.ts";

/** Options of {@link splitRecording}. */
export interface SplitOptions extends Omit<RecordingOptions, "tracker"> {
  /** A result, a reference, a chapter file or show notes. The default is the saved edits, or the chapters inside. */
  stories?: string;
  /** The folder to write to. */
  out: string;
  /** Replaces files that exist, unless they are inputs. */
  force?: boolean;
}

/** Pieces hold only the sound, so they are not named as video. */
const VIDEO_NAME = /\.(mp4|m4v|3gp|mkv|ogv)$/i;

/**
 * Writes an audio file for each story, and WebVTT where there is a transcript, and returns their paths.
 * With ffmpeg, compressed sound is copied as it is. Otherwise the pieces are WAV.
 */
export async function splitRecording(path: string, options: SplitOptions): Promise<string[]> {
  const { out, force, onProgress } = options;
  const audio = await openAudioFile(path);
  const storiesPath = options.stories ?? (await savedEditsOf(path, options)) ?? path;
  const opened = await openRecording(path, options);
  const { text, inputs } = opened;
  const marks = await readMarks(storiesPath, options);
  // Only a transcript needs the audio measured.
  const { audio: frames, transcript } = text ? (await readSynchronised(opened, options)).recording : {};
  const { seconds } = frames ?? (await describeInput({ name: path, source: path }, options));
  const stories = await storiesOfMarks(marks, seconds);
  const chapters = chaptersOfMarks(marks, stories);
  const subtitles = transcript ? subtitlesOf(transcript, stories, chapters) : [];

  const container = findFfmpeg() && audio.container;
  const copyPiece = container && pieceCopier(path, container, chapters);
  const cutter = new WavCutter(openAudio(path));
  const names = pieceNames(stories.stories.map(({ title }) => title));
  const outputs = chapters.flatMap((chapter, at) => {
    const stem = join(out, names[at]);
    const cut = (draft: string) => {
      onProgress?.(at / chapters.length, "Cutting");
      if (copyPiece) return copyPiece(at, draft);
      return cutter.writeUntil(at + 1 < chapters.length ? chapter.end : Infinity, draft);
    };
    const sound = { path: stem + (container ? extensionOfPieces(path, container) : ".wav"), content: cut };
    return text ? [sound, { path: `${stem}.vtt`, content: subtitles[at] }] : [sound];
  });
  await writeOutputs(outputs, { force, inputs: [...inputs, storiesPath] }).finally(() => cutter.close());
  return outputs.map((output) => output.path);
}

function extensionOfPieces(path: string, container: Container): string {
  return hasExtensionOf(path, container) && !VIDEO_NAME.test(path) ? extname(path) : CONTAINERS[container][0];
}

/** Words are shared out at the boundaries, and then timed from the cuts, which come a little earlier. */
function subtitlesOf(transcript: Transcript, stories: Segmentation, chapters: Chapter[]): string[] {
  return splitTranscript(transcript, stories).map((part, at) => {
    const { start, end } = chapters[at];
    const lead = (stories.stories[at].start ?? 0) - start;
    const moved = (time: number) => Math.min(time + lead, end - start);
    const cues = part.kind === "timed" ? part.cues : [];
    const fromCut = cues.map((cue) => ({ ...cue, start: moved(cue.start), end: moved(cue.end) }));
    return writeWebVtt(fromCut);
  });
}
