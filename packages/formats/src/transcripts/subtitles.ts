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

/** SRT and WebVTT, which real files mix freely. */
export function readSubtitles(text: string): TimedTranscript {
  const cues = withoutRollingRepeats(readCueBlocks(text)).flatMap(cuesOfBlock);
  const language = /^Language: *(\S+)/m.exec(text.slice(0, 200))?.[1];
  return timedTranscript(withSpeakerLabels(cues), language);
}

/** A cue for each voice in the block. */
function cuesOfBlock({ start, end, lines }: CueBlock): Cue[] {
  return runsOf(lines, (line) => VOICE.test(line)).map((run) => {
    const marked = run.join(" ");
    const voice = VOICE.exec(marked);
    const speaker = voice ? withoutMarkup(voice[2] ?? voice[1] ?? "") : undefined;
    return { start, end, text: withoutMarkup(marked), speaker, words: inlineWords(marked, start, end) };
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
function withoutRollingRepeats(blocks: CueBlock[]): CueBlock[] {
  const mayRoll = ({ start, end, lines }: CueBlock) => lines.length > 1 || end - start <= HOLD_SECONDS;
  if (!blocks.some(mayRoll)) return blocks;
  let shown = "";
  const repeats = blocks.map((block) => {
    const lines = block.lines.map(withoutMarkup).filter(Boolean);
    const isRepeat = lines[0] === shown && mayRoll(block);
    shown = lines.at(-1) ?? shown;
    return isRepeat;
  });
  if (repeats.filter(Boolean).length < blocks.length / 3) return blocks;
  return blocks.map((block, index) => (repeats[index] ? { ...block, lines: block.lines.slice(1) } : block));
}
