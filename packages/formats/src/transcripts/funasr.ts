import { type Cue, StoryseamError, type TimedTranscript, type Word } from "@storyseam/core";
import { type JsonObject, parseJson } from "../syntax/json.ts";
import { joinWords } from "../syntax/prose.ts";
import { cuesOfWords, timedTranscript } from "./cues.ts";
import { numberIn, objectsIn, requireSegment, stringIn } from "./json-fields.ts";
import { wordsOfTokens } from "./words.ts";

/** A Chinese character or a word, with the punctuation around it: FunASR has one pair of times for each. */
const TOKEN =
  /[\p{Ps}\p{Pi}]{0,3}(?:\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}']){1,99})[^\p{L}\p{N}\p{Ps}\p{Pi}\s]*/gu;

/** The result of `AutoModel.generate`, or a reply from FunASR's server. Times are in milliseconds. */
export function readFunAsr(json: JsonObject): TimedTranscript {
  const sentences = objectsIn(json.sentence_info ?? json.stamp_sents, "sentence_info");
  if (sentences.length > 0) return timedTranscript(sentences.map(cueOfSentence));
  const text = stringIn(json.text) ?? "";
  const words = timedWords(text, json.timestamp);
  if (!words) throw new StoryseamError('"timestamp" does not have one pair of times for each word of "text"');
  return timedTranscript(cuesOfWords(words));
}

function cueOfSentence(sentence: JsonObject, index: number): Cue {
  const spaced = stringIn(sentence.text_seg)?.split(" ").filter(Boolean);
  const text =
    stringIn(sentence.text ?? sentence.sentence) ??
    (spaced && joinWords(spaced.map((word) => ({ text: word }))) + (stringIn(sentence.punc) ?? ""));
  const times = { start: numberIn(sentence.start) / 1000, end: numberIn(sentence.end) / 1000 };
  const cue = requireSegment({ ...times, text }, index);
  const words = timedWords(cue.text, sentence.timestamp ?? sentence.ts_list);
  return { ...cue, speaker: stringIn(sentence.spk), words };
}

function timedWords(text: string, stamps: unknown): Word[] | undefined {
  const pairs = typeof stamps === "string" && stamps !== "" ? parseJson(stamps) : stamps || [];
  const texts = text.match(TOKEN) ?? [];
  if (!Array.isArray(pairs) || pairs.length !== texts.length || !pairs.every(Array.isArray)) return undefined;
  return wordsOfTokens(
    pairs.map(([start, end], at) => ({
      text: texts[at],
      start: numberIn(start) / 1000,
      end: numberIn(end) / 1000,
    })),
  );
}
