import { StoryseamError } from "@storyseam/core";
import { decodeText, type ReadOptions } from "../syntax/decode.ts";
import { isObject, type JsonObject, opensAsJson, parseJson } from "../syntax/json.ts";
import { lineOf, problemAt } from "../syntax/problem.ts";
import { withPlainDigits } from "../syntax/prose.ts";
import { type FileKind, FORMATS, type Format } from "./formats.ts";
import { textFormat } from "./text-format.ts";

/** A decoded file. `json` is empty unless the format is one of JSON's. */
export interface Source {
  format: Format;
  text: string;
  json: JsonObject;
}

/** What a file holds. */
export interface FileDescription {
  /** `unreadable` is an empty, binary or broken file, which may have been meant as a transcript. */
  kind: FileKind | "unreadable";
  /** Absent where the file is unreadable. */
  format?: Format;
  /** A phrase such as "a CUE sheet", or why the file is unreadable. */
  description: string;
}

const HEAD_LENGTH = 1 << 14;
/** More than 200 MB of any real format has. Each line takes memory, however short it is. */
const MAX_LINES = 20_000_000;

export function recognise(bytes: Uint8Array, options?: ReadOptions): Source {
  const text = decodeText(bytes, options);
  const head = text.trimStart().slice(0, HEAD_LENGTH);
  if (!opensAsJson(head)) {
    refuseJsonUnderText(text.slice(0, HEAD_LENGTH));
    if (text.length > MAX_LINES && lineOf(text, text.length) > MAX_LINES) {
      throw new StoryseamError(`longer than the limit of ${MAX_LINES / 1e6} million lines`);
    }
    return { format: textFormat(withPlainDigits(head)), text, json: {} };
  }
  const json = topObject(parseJson(text));
  return { format: jsonFormat(json), text, json };
}

/** Under a comment or in a Markdown fence, JSON would otherwise be read as prose. */
function refuseJsonUnderText(head: string): void {
  const above = /^(?:.{0,200}\n){1,3}?(?=(?:\[\s*)?\{\s*"\w+"\s*:)/.exec(head);
  if (above) throw problemAt(lineOf(head, above[0].length), "JSON begins here; remove the text around it");
}

/** FunASR wraps its result in a list, and scripts often save Whisper's segments or words as a bare list. */
function topObject(value: unknown): JsonObject {
  if (!Array.isArray(value)) return isObject(value) ? value : {};
  const [first] = value;
  if (!isObject(first)) return {};
  if ("start" in first && "word" in first) return { words: value };
  if ("start" in first && "text" in first) return { segments: value };
  return value.length === 1 ? first : { recordings: "text" in first };
}

function jsonFormat(json: JsonObject): Format {
  if (json.stories) return "stories";
  if (json.boundaries) return "reference";
  if (Array.isArray(json.transcription)) return "whisper-cpp";
  if (json.sentence_info || json.stamp_sents || (json.timestamp && json.text && !json.segments))
    return "funasr";
  if (Array.isArray(json.segments)) {
    const [first] = json.segments;
    return isObject(first) && ("body" in first || "startTime" in first) ? "podcast-transcript" : "whisper";
  }
  if (Array.isArray(json.words ?? json.word_segments)) return "whisper";
  if (json.chapters) return "podcast-chapters";
  return json.recordings === true ? "several-results" : "json";
}

export function wrongKind(format: Format, wanted: string): StoryseamError {
  return new StoryseamError(`this is ${FORMATS[format][1]}, not ${wanted}`);
}

/**
 * Tells transcripts from chapters, references and results, without reading their cues. It never throws for
 * bad input, and agrees with `readTranscript` on what is a transcript.
 */
export function describeFile(bytes: Uint8Array, options: ReadOptions = {}): FileDescription {
  try {
    const { format } = recognise(bytes, options);
    const [kind, description] = FORMATS[format];
    return { kind, format, description };
  } catch (error) {
    if (!(error instanceof StoryseamError)) throw error;
    return { kind: "unreadable", description: error.message };
  }
}
