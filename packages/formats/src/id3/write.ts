import { StoryseamError } from "@storyseam/core";
import type { Chapter } from "../chapter.ts";
import { type Frame, id3TagLength, parseTag } from "./tag.ts";

/** A table of contents counts its entries in one byte. */
const MOST_ENTRIES = 255;
const TOC_ORDERED = 0x01;
const TOC_TOP_LEVEL = 0x02;
/** Says that a chapter is placed by its times, not by bytes. */
const NO_OFFSET = 0xffffffff;
/** With its encoding byte, the longest text whose size is the same in plain and in synchsafe form. */
const LONGEST_V4_TITLE_BYTES = 126;

type Bytes = ArrayLike<number>;

/**
 * An MP3 with these chapters in place of any that it had. Every other frame is copied as it is, and so is all
 * that follows the tag: pass only the first `id3TagLength` bytes to get only the new tag. A tag keeps its
 * version, and a new one is ID3v2.3.
 */
export function writeId3Chapters(bytes: Uint8Array, chapters: readonly Chapter[]): Uint8Array {
  const { version, frames } = parseTag(bytes);
  const ids = chapters.map((_, at) => `chp${at}`);
  const body = concatenated(
    [
      ...frames.filter(({ id }) => id !== "CHAP" && id !== "CTOC"),
      ...(ids.length > 0 ? tablesOfContents(ids, "toc") : []),
      ...chapters.map((chapter, at) => chapterFrame(chapter, ids[at], version)),
    ].map((frame) => stored(frame, version)),
  );
  const header = concatenated([ascii("ID3"), [version, 0, 0], integer(body.length, 7)]);
  return concatenated([header, body, bytes.subarray(id3TagLength(bytes))]);
}

/** The top-level table, with tables under it where it cannot list every chapter itself. */
function tablesOfContents(entries: string[], prefix: string): Frame[] {
  if (entries.length <= MOST_ENTRIES) return [tableFrame("toc", entries, TOC_TOP_LEVEL | TOC_ORDERED)];
  const ids = Array.from({ length: Math.ceil(entries.length / MOST_ENTRIES) }, (_, at) => `${prefix}${at}`);
  const parts = ids.map((id, at) =>
    tableFrame(id, entries.slice(at * MOST_ENTRIES, (at + 1) * MOST_ENTRIES), TOC_ORDERED),
  );
  return [...tablesOfContents(ids, `${prefix}s`), ...parts];
}

function tableFrame(id: string, entries: string[], flags: number): Frame {
  const body = concatenated([ascii(`${id}\0`), [flags, entries.length], ascii(`${entries.join("\0")}\0`)]);
  return { id: "CTOC", flags: 0, body };
}

function chapterFrame({ start, end, title }: Chapter, id: string, version: number): Frame {
  const place = [Math.round(start * 1000), Math.round(end * 1000), NO_OFFSET, NO_OFFSET];
  const titleFrame = stored({ id: "TIT2", flags: 0, body: encodedTitle(title, version) }, version);
  const body = concatenated([ascii(`${id}\0`), ...place.map((value) => integer(value, 8)), titleFrame]);
  return { id: "CHAP", flags: 0, body };
}

/** UTF-16 with a byte order mark in v2.3, which has no UTF-8. */
function encodedTitle(title: string, version: number): Uint8Array {
  if (version === 4) return concatenated([[3], shortUtf8(title)]);
  const units = `\ufeff${title}`.split("").map((unit) => unit.charCodeAt(0));
  return concatenated([[1], units.flatMap((unit) => [unit & 0xff, unit >> 8])]);
}

/** ffmpeg 5 misreads the size of a longer title in a v2.4 tag, and then drops its whole chapter. */
function shortUtf8(title: string): Uint8Array {
  const encoder = new TextEncoder();
  const whole = encoder.encode(title);
  if (whole.length <= LONGEST_V4_TITLE_BYTES) return whole;
  const { read } = encoder.encodeInto(
    title,
    new Uint8Array(LONGEST_V4_TITLE_BYTES - encoder.encode("…").length),
  );
  return encoder.encode(`${title.slice(0, read)}…`);
}

function stored({ id, flags, body }: Frame, version: number): Uint8Array {
  return concatenated([
    ascii(id),
    integer(body.length, version === 4 ? 7 : 8),
    [flags >> 8, flags & 0xff],
    body,
  ]);
}

function integer(value: number, bits: 7 | 8): Bytes {
  if (!(value >= 0 && value < 2 ** (4 * bits)))
    throw new StoryseamError("a time or size does not fit an ID3 tag");
  return [3, 2, 1, 0].map((place) => (value >>> (place * bits)) & (2 ** bits - 1));
}

function ascii(text: string): Bytes {
  return new TextEncoder().encode(text);
}

function concatenated(parts: Bytes[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
