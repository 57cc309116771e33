import { StoryseamError, type TimedTranscript } from "@storyseam/core";
import { oneLine } from "../syntax/prose.ts";
import { type IntervalTier, parseTextGrid, STORY_TIER } from "../syntax/textgrid.ts";
import { timedTranscript } from "./cues.ts";
import { cuesOfTokens, isSilenceLabel } from "./words.ts";

/** `word`, MAUS's `ORT`, or the Montreal Forced Aligner's `Name - words`. */
const WORD_TIER = /^(?:(.{1,99}) - )?(?:words?|ORT(?:-MAU)?|词|字|汉字)$/i;
const PHRASE_TIER = /^(?:(.{1,99}) - )?(?:phrase|utterance|sentence|text|transcript|transcription|句子)s?$/i;
const ANNOTATION_TIER =
  /\b(?:phon\w*|segments?|syllables?|tones?|pinyin|KAN|MAU|pos|errors?|notes?|comments?|translations?|pauses?|silences?)\b/i;

/** Reads the word tiers; failing those, the phrase tiers; failing those, one tier for each speaker. */
export function readTextGridTranscript(text: string): TimedTranscript {
  const tiers = parseTextGrid(text)
    .map(({ name, intervals }) => ({ name: name.trim(), intervals: spoken(intervals) }))
    .filter(({ intervals }) => intervals.length > 0);
  const named = (pattern: RegExp) => tiers.filter(({ name }) => pattern.test(name));
  const chosen = [
    named(WORD_TIER),
    named(PHRASE_TIER),
    tiers.filter(({ name }) => !ANNOTATION_TIER.test(name) && !STORY_TIER.test(name)),
  ].find((group) => group.length > 0);
  if (!chosen) throw new StoryseamError('the TextGrid has no tier of speech; name one "words"');

  const cues = chosen.flatMap(({ name, intervals }) => {
    const speaker = chosen.length > 1 ? (WORD_TIER.exec(name)?.[1] ?? name) : undefined;
    const spans = WORD_TIER.test(name) ? cuesOfTokens(intervals) : intervals;
    return spans.map((cue) => ({ ...cue, speaker }));
  });
  return timedTranscript(cues);
}

function spoken(intervals: IntervalTier["intervals"]): IntervalTier["intervals"] {
  return intervals
    .map((interval) => ({ ...interval, text: oneLine(interval.text) }))
    .filter(({ text }) => text !== "" && !isSilenceLabel(text));
}
