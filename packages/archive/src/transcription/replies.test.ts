import { expect, test } from "vitest";
import { joinPieces, readReply } from "./replies.ts";

const read = (reply) => readReply(JSON.stringify(reply));

test("whisper.cpp's parts of words are joined, and a character that it split loses only its word times", () => {
  const segment = (text, start, parts) => ({
    id: 0,
    text,
    start,
    end: start + parts.length,
    words: parts.map((word, at) => ({
      word,
      start: start + at,
      end: start + at + 1,
      t_dtw: -1,
      probability: 0.9,
    })),
  });
  const segments = [
    segment(" Flooding's over.", 0, [" Flood", "ing", "'s", " over", "."]),
    segment("新闻", 5, ["新", "\ufffd", "\ufffd"]),
  ];
  expect(read({ task: "transcribe", language: "english", segments })).toEqual({
    kind: "timed",
    language: "en",
    cues: [
      {
        start: 0,
        end: 5,
        text: "Flooding's over.",
        words: [
          { text: "Flooding's", start: 0, end: 3 },
          { text: "over.", start: 3, end: 4 },
        ],
      },
      { start: 5, end: 8, text: "新闻" },
    ],
  });
});

test("segments without words are enough, and no time runs past its piece", () => {
  const heard = read({ language: "chinese", words: null, segments: [{ start: 1, end: 30, text: "新闻" }] });
  const silence = read({ language: "welsh", text: "", segments: null });
  const pieces = [
    { start: 0, end: 100, transcript: silence },
    { start: 100, end: 110, transcript: heard },
  ];
  expect(JSON.parse(joinPieces(pieces))).toEqual({
    version: 1,
    language: "zh",
    segments: [{ start: 101, end: 110, text: "新闻" }],
  });
});
