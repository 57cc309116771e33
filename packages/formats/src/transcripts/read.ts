import type { Transcript } from "@storyseam/core";
import { recognise, wrongKind } from "../recognise.ts";
import type { ReadOptions } from "../syntax/decode.ts";
import { readPlainText } from "./plain-text.ts";
import { readSubtitles } from "./subtitles.ts";
import { readWhisper, readWhisperCpp } from "./whisper.ts";

/**
 * Reads a transcript in any supported format, recognised by its content. A well-formed timed file in which
 * nothing is said has no cues.
 */
export function readTranscript(bytes: Uint8Array, options: ReadOptions = {}): Transcript {
  const source = recognise(bytes, options);
  switch (source.format) {
    case "whisper":
      return readWhisper(source.json);
    case "whisper.cpp":
      return readWhisperCpp(source.json);
    case "subtitles":
      return readSubtitles(source.text);
    case "text":
      return readPlainText(source.text);
    default:
      throw wrongKind(source, "a transcript");
  }
}
