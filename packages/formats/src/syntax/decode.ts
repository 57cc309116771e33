import { StoryseamError } from "@storyseam/core";
import { analyse } from "chardet";
import { lineOf, problemAt, quoted } from "./problem.ts";
import { checkTextSize } from "./size.ts";

/** How to turn a file's bytes into text. */
export interface ReadOptions {
  /** A WHATWG label such as `gb18030` or `utf-16le`. Detected when absent. */
  encoding?: string;
}

const SAMPLE_BYTES = 2048;
const SAMPLE_SEARCH_BYTES = 1 << 20;
/** chardet's least confidence in well-formed UTF-8 that is not plain ASCII. */
const WELL_FORMED_UTF8 = 80;
/** A few broken characters are common (a cut file, whisper.cpp's tokens); more mean a wrong encoding. */
const MAX_BROKEN_SHARE = 0.02;

/** What a decoder makes of bytes that are not in its encoding: replacement and private-use characters. */
const BROKEN = /[\ufffd\ue000-\uf8ff]/;

// biome-ignore lint/suspicious/noControlCharactersInRegex: a recogniser's saved terminal output has these
const TERMINAL_COLOUR = /\x1b\[[\d;]{0,20}m/g;

const SIGNATURES: [RegExp, string][] = [
  [/^(ID3[^ -~]|RIF[FX].{4}WAVE|OggS\0|fLaC[^ -~]|NIST_1A\n|\0{2}..ftyp)/s, "audio or video"],
  [/^PK[^ -~]{2}/, "a Word document or another zip archive"],
  [/^%PDF-/, "a PDF document"],
  [/^\{\\rtf/, "an RTF document"],
];

/** The text of a file, without a byte order mark and with `\n` ending its lines. */
export function decodeText(bytes: Uint8Array, { encoding }: ReadOptions = {}): string {
  checkTextSize(bytes.length);
  const opening = String.fromCharCode(...bytes.subarray(0, 12));
  const signature = SIGNATURES.find(([pattern]) => pattern.test(opening));
  if (signature) throw new StoryseamError(`this is ${signature[1]}, not a text file`);

  const decoder = decoderFor(encoding ?? detectEncoding(bytes));
  // Streaming avoids a shortcut in Node 20 and 22 that reads Windows-1252's quotes as control characters.
  const decoded = decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
  const text = decoded.replace(/\r\r?\n|\r/g, "\n").replace(TERMINAL_COLOUR, "");
  if (!/\S/.test(text)) throw new StoryseamError("the file is empty");
  refuseNonText(text, decoder.encoding);
  return text;
}

function detectEncoding(bytes: Uint8Array): string {
  // Only bytes outside ASCII tell encodings apart, so the sample starts just before the first of them.
  const first = bytes.subarray(0, SAMPLE_SEARCH_BYTES).findIndex((byte) => byte > 127 || byte === 0);
  if (first < 0) return "utf-8";
  const start = Math.max(0, first - 64) & ~3;
  const matches = analyse(bytes.subarray(start, start + SAMPLE_BYTES));
  // Left to its ranking, chardet takes English with a single curly quote for Windows-1252.
  const utf8 = matches.find(({ name, confidence }) => name === "UTF-8" && confidence >= WELL_FORMED_UTF8);
  return (utf8 ?? matches[0]).name;
}

function decoderFor(label: string): TextDecoder {
  try {
    return new TextDecoder(/^(gbk|gb2312|cp936)$/i.test(label) ? "gb18030" : label);
  } catch {
    throw new StoryseamError(
      `the encoding ${quoted(label)} is not supported; utf-8, utf-16le, gb18030 and big5 are`,
    );
  }
}

function refuseNonText(text: string, encoding: string): void {
  const head = text.slice(0, 1 << 16);
  const broken = head.split(BROKEN).length - 1;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these mark a binary file
  const controls = head.split(/[\0-\x06\x0e-\x19]/).length - 1;
  if (controls > head.length * MAX_BROKEN_SHARE || head.includes("\0")) {
    throw new StoryseamError("this is binary data, not text (if it is UTF-16, name the encoding)");
  }
  if (broken > Math.max(1, head.length * MAX_BROKEN_SHARE)) {
    throw problemAt(
      lineOf(head, head.search(BROKEN)),
      `binary data, or not ${encoding} text; name its encoding`,
    );
  }
}
