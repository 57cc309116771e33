import { StoryseamError } from "@storyseam/core";
import { TIMING_LINE } from "./syntax/cue-blocks.ts";
import { decodeText, type ReadOptions } from "./syntax/decode.ts";
import { isObject, type JsonObject, opensAsJson, parseJson } from "./syntax/json.ts";

export interface Source {
  format: "whisper" | "whisper.cpp" | "subtitles" | "text" | "reference" | "stories" | "chapters" | "json";
  text: string;
  json: JsonObject;
}

export function recognise(bytes: Uint8Array, options?: ReadOptions): Source {
  const text = decodeText(bytes, options);
  const head = text.slice(0, 1 << 14);
  if (!opensAsJson(head)) {
    return { format: /^WEBVTT/.test(head) || TIMING_LINE.test(head) ? "subtitles" : "text", text, json: {} };
  }
  const value = parseJson(text);
  const json = isObject(value) ? value : {};
  return { format: jsonFormat(json), text, json };
}

function jsonFormat(json: JsonObject): Source["format"] {
  if (json.stories) return "stories";
  if (json.boundaries) return "reference";
  if (json.transcription) return "whisper.cpp";
  if (json.segments || json.words) return "whisper";
  return json.chapters ? "chapters" : "json";
}

export function wrongKind({ format }: Source, wanted: string): StoryseamError {
  const names: Record<string, string> = {
    stories: "a storyseam result",
    reference: "a reference",
    chapters: "a list of chapters",
    json: "JSON of an unknown kind",
  };
  return new StoryseamError(`this is ${names[format] ?? "a transcript"}, not ${wanted}`);
}
