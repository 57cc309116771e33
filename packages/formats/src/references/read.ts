import { type Reference, type Segmentation, StoryseamError } from "@storyseam/core";
import { recognise, type Source, wrongKind } from "../recognition/recognise.ts";
import { isSparse } from "../recognition/sparseness.ts";
import type { ReadOptions } from "../syntax/decode.ts";
import { withPlainDigits } from "../syntax/prose.ts";
import {
  readAudacityLabels,
  readCsvReference,
  readMarkdownHeadings,
  readPodcastChapters,
  readPodlove,
  readShowNotes,
  readTextGridStories,
  readWebVttChapters,
} from "./chapter-lists.ts";
import { readTdtBoundaries, readTranscriberSections } from "./corpora.ts";
import { readCueSheet } from "./cue-sheet.ts";
import { readFfmetadata } from "./ffmetadata.ts";
import { type ChapterMark, referenceOfChapters } from "./marks.ts";
import { referenceOfJson, segmentationOfJson } from "./own-json.ts";

/**
 * Reads known boundaries from `.ref.json`, a result, any chapter format, show notes, Transcriber sections or
 * a TDT boundary table, recognised by content. Times are taken as they are written.
 */
export function readReference(bytes: Uint8Array, options: ReadOptions = {}): Reference {
  const source = recognise(bytes, options);
  const text = withPlainDigits(source.text);
  switch (source.format) {
    case "reference":
      return referenceOfJson(source.json);
    case "stories":
      return referenceOfSegmentation(segmentationOfJson(source.json));
    case "transcriber":
      return readTranscriberSections(text);
    case "tdt-boundaries":
      return readTdtBoundaries(text);
    case "csv":
      return readCsvReference(text);
    case "untitled-table":
    case "whisper-table":
      throw new StoryseamError('a table of chapters needs a column headed "start" and one headed "title"');
    default:
      return referenceOfChapters(chaptersIn({ ...source, text }));
  }
}

function chaptersIn({ format, text, json }: Source): ChapterMark[] {
  // What passes for a transcript may still be chapters, when the caller says so and it has few words.
  const ifSparse = (marks: ChapterMark[]) => {
    if (marks.length > 0 && isSparse(marks.map(({ start, title }) => ({ start, text: title })))) return marks;
    throw wrongKind(format, "a reference or a list of chapters");
  };
  switch (format) {
    case "show-notes":
      return readShowNotes(text);
    case "markdown":
      return readMarkdownHeadings(text);
    case "podcast-chapters":
      return readPodcastChapters(json);
    case "podlove":
      return readPodlove(text);
    case "webvtt-chapters":
      return readWebVttChapters(text);
    case "ffmetadata":
      return readFfmetadata(text);
    case "audacity":
      return readAudacityLabels(text);
    case "textgrid-stories":
      return readTextGridStories(text);
    case "cue":
      return readCueSheet(text);
    case "subtitles":
      return ifSparse(readWebVttChapters(text));
    case "textgrid":
      return ifSparse(readTextGridStories(text));
    case "stamped-text":
    case "plain-text":
    case "lrc":
      return ifSparse(readShowNotes(text));
    default:
      return ifSparse([]);
  }
}

function referenceOfSegmentation({ language, duration, stories }: Segmentation): Reference {
  const crowded = stories.find(
    ({ start, line }, at) => start === null && at > 0 && line === stories[at - 1].line,
  );
  if (crowded) {
    throw new StoryseamError(
      `two stories begin in line ${(crowded.line ?? 0) + 1}, and a reference counts whole lines`,
    );
  }
  return {
    language,
    unit: duration === null ? "line" : "second",
    boundaries: stories.slice(1).map(({ start, line = 0 }) => start ?? line),
    titles: stories.map(({ title }) => title),
  };
}

/** Reads and validates a `.stories.json` result. Fields that it does not know are kept. */
export function readSegmentation(bytes: Uint8Array): Segmentation {
  const { format, json } = recognise(bytes);
  if (format !== "stories") throw wrongKind(format, "a result in JSON");
  return segmentationOfJson(json);
}
