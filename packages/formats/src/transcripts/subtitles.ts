import type { Cue, TimedTranscript, Word } from "@storyseam/core";
import { parseClock } from "../syntax/clock.ts";
import { type CueBlock, readCueBlocks, withoutMarkup } from "../syntax/cue-blocks.ts";
import { runsOf, timedTranscript } from "./cues.ts";
import { withSpeakerLabels } from "./speakers.ts";
import { wordsOfTokens } from "./words.ts";

const VOICE = /<v(?:\.([^\s<>]*))?(?:\s([^<>]*))?>/;
const INLINE_TIME = /<(\d{1,5}:[\d:.]{2,12})>/;
/** YouTube holds a finished line for 10 ms before it scrolls. */
const HOLD_SECONDS = 0.05;
const SAMPLE_BLOCKS = 100;

/** SRT and WebVTT, which real files mix freely. */
export function readSubtitles(text: string): TimedTranscript {
  const cues: Cue[] = [];
  const dropsRepeats = isRolling(text);
  const isRepeat = repeatFinder();
  for (const block of readCueBlocks(text)) {
    const said = dropsRepeats && isRepeat(block) ? { ...block, lines: block.lines.slice(1) } : block;
    for (const cue of cuesOfBlock(said)) cues.push(cue);
  }
  const language = /^Language: *(\S+)/m.exec(text.slice(0, 200))?.[1];
  return timedTranscript(withSpeakerLabels(cues), language);
}

/** A cue for each voice in the block. */
function cuesOfBlock({ start, end, lines }: CueBlock): Cue[] {
  return runsOf(lines, (line) => VOICE.test(line)).map((run) => {
    const marked = run.join(" ");
    const voice = VOICE.exec(marked);
    const speaker = voice ? withoutMarkup(voice[2] ?? voice[1] ?? "") : undefined;
    const words = inlineWords(marked, start, end);
    return { start, end, text: withoutMarkup(marked), speaker, words: words.length > 0 ? words : undefined };
  });
}

/** The words of a text in which `<00:01.500>` comes before each but the first. None if it times phrases. */
export function inlineWords(marked: string, start: number, end: number): Word[] {
  const parts = marked.split(INLINE_TIME);
  if (parts.length === 1) return [];
  const tokens: Word[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    tokens.push({
      text: withoutMarkup(parts[at]),
      start: at > 0 ? parseClock(parts[at - 1]) : start,
      end: at + 1 < parts.length ? parseClock(parts[at + 1]) : end,
    });
  }
  return tokens.some(({ text }) => text.includes(" ")) ? [] : wordsOfTokens(tokens, { start, end });
}

/** YouTube's automatic captions show each line again above the next. A speaker's own repeats are kept. */
function isRolling(text: string): boolean {
  const isRepeat = repeatFinder();
  let blockCount = 0;
  let repeatCount = 0;
  for (const block of readCueBlocks(text)) {
    if (isRepeat(block)) repeatCount++;
    if (++blockCount === SAMPLE_BLOCKS) break;
  }
  return repeatCount >= blockCount / 3;
}

/** Tells of each block in turn whether its first line is the one that was last shown. */
function repeatFinder(): (block: CueBlock) => boolean {
  let shown = "";
  return ({ start, end, lines }) => {
    const bare = lines.map(withoutMarkup).filter(Boolean);
    const isRepeat = bare[0] === shown && (lines.length > 1 || end - start <= HOLD_SECONDS);
    shown = bare.at(-1) ?? shown;
    return isRepeat;
  };
}
