import type { Transcript } from "@storyseam/core";
import { recognise, wrongKind } from "../recognition/recognise.ts";
import type { ReadOptions } from "../syntax/decode.ts";
import { withPlainDigits } from "../syntax/prose.ts";
import { readCtm } from "./ctm.ts";
import { readFunAsr } from "./funasr.ts";
import { readLrc } from "./lrc.ts";
import { readPlainText } from "./plain-text.ts";
import { readPodcastTranscript } from "./podcast.ts";
import { readStampedText } from "./stamped-text.ts";
import { readSubtitles } from "./subtitles.ts";
import { readTdtTokens } from "./tdt.ts";
import { readTextGridTranscript } from "./textgrid.ts";
import { readTranscriber } from "./transcriber.ts";
import { readWhisper, readWhisperCpp } from "./whisper.ts";
import { readWhisperTable } from "./whisper-table.ts";

/**
 * Reads a transcript in any supported format, recognised by its content. A well-formed timed file in which
 * nothing is said has no cues.
 */
export function readTranscript(bytes: Uint8Array, options: ReadOptions = {}): Transcript {
  const { format, json, text: written } = recognise(bytes, options);
  const text = withPlainDigits(written);
  switch (format) {
    case "whisper":
      return readWhisper(json);
    case "whisper-cpp":
      return readWhisperCpp(json);
    case "whisper-table":
      return readWhisperTable(text);
    case "funasr":
      return readFunAsr(json);
    case "podcast-transcript":
      return readPodcastTranscript(json);
    case "subtitles":
      return readSubtitles(text);
    case "lrc":
      return readLrc(text);
    case "ctm":
      return readCtm(text);
    case "textgrid":
      return readTextGridTranscript(text);
    case "transcriber":
      return readTranscriber(text);
    case "tdt-tokens":
      return readTdtTokens(text);
    case "stamped-text":
      return readStampedText(text);
    case "plain-text":
      return readPlainText(text);
    default:
      throw wrongKind(format, "a transcript");
  }
}
