import fc from "fast-check";
import { expect, test } from "vitest";
import { utf8 } from "../../test/samples.ts";
import { decodeText } from "./decode.ts";
import { MAX_TEXT_BYTES } from "./size.ts";

const fromHex = (hex: string) => Buffer.from(hex, "hex");

test("valid UTF-8 is never taken for anything else, however short or nearly ASCII", () => {
  const english = fc.constantFrom(
    "",
    "a",
    "this is the thing that the people of the town are doing and ".repeat(9),
  );
  const printable = fc
    .string({ unit: "grapheme", minLength: 1, maxLength: 4 })
    .filter((text) => !/[\p{C}\s\ufffd]/u.test(text));
  fc.assert(
    fc.property(english, printable, english, (...parts) => {
      expect(decodeText(utf8(parts.join("")))).toBe(parts.join(""));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  [
    "GB18030",
    "今天的新闻是我们这个城市的大学生在中国发展得很好。",
    fromHex(
      "bdf1ccecb5c4d0c2cec5cac7ced2c3c7d5e2b8f6b3c7cad0b5c4b4f3d1a7c9fad4dad6d0b9fab7a2d5b9b5c3badcbac3a1a3",
    ),
  ],
  [
    "Big5",
    "今天的新聞是我們這個城市的大學生在中國發展得很好。",
    fromHex(
      "a4b5a4d1aabab773bb44ac4fa7daadccb36fadd3abb0a5abaabaa46abec7a5cda662a4a4b0eab56fae69b16fabdca66ea143",
    ),
  ],
  ["UTF-16LE", "新闻", fromHex("fffeb065fb95")],
  ["UTF-16BE", "新闻", fromHex("feff65b095fb")],
  ["UTF-16LE without a mark", "The harbour is open", Buffer.from("The harbour is open", "utf16le")],
  ["UTF-8 with a mark", "新闻", utf8("\ufeff新闻")],
])("detects %s", (_, text, bytes) => {
  expect(decodeText(bytes)).toBe(text);
});

test("finds Windows-1252 far into a file, and reads its quotes", () => {
  const ascii = "and then the rain came to the town\n".repeat(2000);
  expect(decodeText(Buffer.from(`${ascii}it\x92s the end of the story`, "latin1"))).toBe(
    `${ascii}it’s the end of the story`,
  );
});

test("a named encoding overrides detection, and GBK covers GB18030's four-byte characters", () => {
  expect(decodeText(fromHex("d0c295328236"), { encoding: "GBK" })).toBe("新𠀀");
});

test("any line ending becomes a line feed", () => {
  expect(decodeText(utf8("a\r\nb\rc\n"))).toBe("a\nb\nc\n");
});

test.each([
  [utf8(" \n"), undefined, "the file is empty"],
  [utf8("ID3\x03\0\0\0\0\0\0"), undefined, "audio or video"],
  [utf8("%PDF-1.7"), undefined, "a PDF document"],
  [Uint8Array.from({ length: 999 }, (_, at) => (at * 37) % 251), undefined, "binary data"],
  [fromHex("610ad0c2cec5b1a8b5c0"), "utf-8", "line 2: binary data, or not utf-8"],
  [utf8("words"), "klingon", 'the encoding "klingon" is not supported'],
])("refusal %#", (bytes, encoding, message) => {
  expect(() => decodeText(bytes, { encoding })).toThrow(message);
});

test("refuses a file past the size limit", () => {
  expect(() => decodeText(new Uint8Array(MAX_TEXT_BYTES + 1))).toThrow("limit of 200 MB");
});
