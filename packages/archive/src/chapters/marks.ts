import { findFfmpeg } from "@storyseam/audio/node";
import { type Reference, type Segmentation, StoryseamError } from "@storyseam/core";
import {
  type Chapter,
  describeFile,
  exactChapters,
  type Format,
  fullClock,
  playerChapters,
  type ReadOptions,
  readReference,
} from "@storyseam/formats";
import { concerning, FileError } from "../files/file-error.ts";
import { openInput, readWhole } from "../files/input.ts";
import { isAudio } from "../recordings/roles.ts";
import { chaptersInside } from "./inside.ts";

/** Boundaries that were read from a file. */
export interface Marks {
  /** What messages call the file. */
  path: string;
  reference: Reference;
  /** Absent for chapters inside audio. */
  format?: Format;
}

/** These mark the speech itself. Every other format is a player's, whose marks already come a little before it. */
const EXACT_FORMATS: (Format | undefined)[] = [
  "stories",
  "reference",
  "csv",
  "markdown",
  "audacity",
  "textgrid",
  "textgrid-stories",
  "transcriber",
  "tdt-boundaries",
];

/** Reads a result, a reference, any chapter file, show notes, or the chapters inside an audio file. */
export async function readMarks(path: string, { encoding }: ReadOptions): Promise<Marks> {
  const input = await openInput(path);
  if (await isAudio(input)) {
    const reference = await chaptersInside(path);
    if (reference) return { path, reference };
    const doubt = findFfmpeg() ? "" : " (outside MP3, reading them needs ffmpeg)";
    throw new FileError(
      path,
      `the audio has no chapters inside${doubt}; name a file of stories with --stories`,
    );
  }
  const bytes = await readWhole(input);
  // An encoding that is named for a legacy transcript would garble the results beside it.
  const options = /\.json$/i.test(path) ? {} : { encoding };
  const reference = await concerning(input.name, () => readReference(bytes, options));
  return { path: input.name, reference, format: describeFile(bytes, options).format };
}

/** The stories that marks make of a recording of the given length. */
export function storiesOfMarks({ path, reference, format }: Marks, seconds: number): Promise<Segmentation> {
  return concerning(path, () => {
    const { unit, boundaries, titles = [], start = 0, language = "und" } = reference;
    if (unit === "line") throw new StoryseamError("these stories count lines of text, and have no times");
    // A first chapter that starts late keeps its place. In a reference, `start` only says where labelling began.
    const first = format === "reference" ? 0 : start;
    const marks = [first, ...boundaries]
      .map((time, at) => ({ start: time, title: titles[at] }))
      .filter((mark, at, all) => mark.start !== all[at - 1]?.start);
    if (first > 0) marks.unshift({ start: 0, title: "" });
    const late = marks.find((mark) => mark.start > 0 && mark.start >= seconds);
    if (late) {
      throw new StoryseamError(
        `a story starts at ${fullClock(late.start)}, but the recording ends at ${fullClock(seconds)}`,
      );
    }
    const stories = marks.map((mark, at) => ({
      start: mark.start,
      end: marks[at + 1]?.start ?? seconds,
      title: mark.title ?? "",
      confidence: 1,
      keywords: [],
      reasons: [],
    }));
    return { version: 1, language, duration: seconds, stories };
  });
}

/** Chapters for a player. The lead before speech is added only where the marks do not have it already. */
export function chaptersOfMarks({ format }: Marks, stories: Segmentation): Chapter[] {
  return EXACT_FORMATS.includes(format) ? playerChapters(stories) : exactChapters(stories);
}
