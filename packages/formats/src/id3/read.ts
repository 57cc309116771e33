import { StoryseamError } from "@storyseam/core";
import type { Chapter } from "../chapter.ts";
import {
  FRAME_UNSYNCHRONISED,
  type Frame,
  id3TagLength,
  integerAt,
  parseFrames,
  parseTag,
  resynchronised,
} from "./tag.ts";

/** Start and end in milliseconds, then in bytes. */
const PLACE_BYTES = 16;
const FRAME_HAS_LENGTH = 0x01;

/** The chapters in the ID3v2 tag at the start of an MP3, in order of time. The bytes may end after the tag. */
export function readId3Chapters(bytes: Uint8Array): Chapter[] {
  const predatesChapters = id3TagLength(bytes) > 0 && bytes[3] < 3;
  if (predatesChapters) return [];
  const { version, frames } = parseTag(bytes);
  return frames
    .filter(({ id }) => id === "CHAP")
    .map((frame) => {
      const body = contentOf(frame, version);
      const at = body.indexOf(0) + 1;
      if (at === 0 || at + PLACE_BYTES > body.length) throw new StoryseamError("an ID3 chapter is damaged");
      const title = parseFrames(body.subarray(at + PLACE_BYTES), version).find(({ id }) => id === "TIT2");
      return {
        start: integerAt(body, at, 8) / 1000,
        end: integerAt(body, at + 4, 8) / 1000,
        title: title ? textOf(contentOf(title, version)) : "",
      };
    })
    .sort((a, b) => a.start - b.start);
}

function contentOf({ flags, body }: Frame, version: number): Uint8Array {
  if (version === 3) return body;
  const content = flags & FRAME_UNSYNCHRONISED ? resynchronised(body) : body;
  return content.subarray(flags & FRAME_HAS_LENGTH ? 4 : 0);
}

/** The first byte of a text frame names its encoding. */
function textOf(content: Uint8Array): string {
  const encodings = ["latin1", content[1] === 0xfe ? "utf-16be" : "utf-16le", "utf-16be", "utf-8"];
  return new TextDecoder(encodings[content[0]]).decode(content.subarray(1)).split("\0")[0];
}
