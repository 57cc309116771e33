import { expect, test } from "vitest";
import { LONG_PROGRAMME } from "../../test/samples.ts";
import { playerChapters } from "../stories/chapters.ts";
import { readId3Chapters } from "./read.ts";
import { id3TagLength, parseTag } from "./tag.ts";
import { writeId3Chapters } from "./write.ts";

const bytesOf = (text: string) => Uint8Array.from(text, (char) => char.charCodeAt(0));
const textOf = (bytes: Uint8Array) => String.fromCharCode(...bytes);
const CHAPTERS = [{ start: 0, end: 5, title: "新闻" }];

test("300 chapters are listed by two tables under the top one", () => {
  const { version, frames } = parseTag(writeId3Chapters(new Uint8Array(), playerChapters(LONG_PROGRAMME)));
  const tables = frames.filter(({ id }) => id === "CTOC").map(({ body }) => textOf(body));
  expect(version).toBe(3);
  expect(tables.map((table) => table.slice(0, 12))).toEqual([
    "toc\0\x03\x02toc0\0t",
    "toc0\0\x01\xffchp0\0",
    "toc1\0\x01\x2dchp25",
  ]);
});

test.each([
  ["padding", "ID3\x03\0\0\0\0\0\x10PRIV\0\0\0\x02\0\0\xff\xe0\0\0\0\0"],
  ["unsynchronisation", "ID3\x03\0\x80\0\0\0\x0dPRIV\0\0\0\x02\0\0\xff\0\xe0"],
  ["an extended header", "ID3\x03\0\x40\0\0\0\x16\0\0\0\x06\0\0\0\0\0\0PRIV\0\0\0\x02\0\0\xff\xe0"],
  ["a footer", "ID3\x04\0\x10\0\0\0\x0cPRIV\0\0\0\x02\0\0\xff\xe03DI\x04\0\x10\0\0\0\x0c"],
])("a tag with %s keeps its other frames, and the audio follows", (_, tag) => {
  const written = writeId3Chapters(bytesOf(`${tag}audio`), CHAPTERS);
  expect(textOf(written.subarray(10, 22))).toBe("PRIV\0\0\0\x02\0\0\xff\xe0");
  expect(textOf(written.subarray(id3TagLength(written)))).toBe("audio");
  expect(readId3Chapters(written)).toEqual(CHAPTERS);
});

test("writing again replaces the chapters and their tables", () => {
  const audio = bytesOf("audio");
  expect(writeId3Chapters(writeId3Chapters(audio, playerChapters(LONG_PROGRAMME)), CHAPTERS)).toEqual(
    writeId3Chapters(audio, CHAPTERS),
  );
});

test.each([
  ["ID3\x02\0\0\0\0\0\0", "ID3v2.2"],
  ["ID3\x03\0\0\0\0\x01\0", "cut short"],
  ["ID3\x03\0\0\0\0\0\x0aPRIV\0\0\0\x09\0\0", "damaged"],
])("a tag that cannot be kept whole is refused (%#)", (tag, message) => {
  expect(() => writeId3Chapters(bytesOf(tag), CHAPTERS)).toThrow(message);
});
