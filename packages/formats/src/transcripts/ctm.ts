import type { TimedTranscript } from "@storyseam/core";
import { parseClock, toMillisecond } from "../syntax/clock.ts";
import { problemAt, quoted } from "../syntax/problem.ts";
import { timedTranscript } from "./cues.ts";
import { cuesOfTokens, isSilenceLabel, type Token } from "./words.ts";

/** Recording, channel, start, duration and word. */
export const CTM_ROW: RegExp = /^\s*\S+\s+\S+\s+(?:\d+[.,]\d+\s+[\d.,]+|\d+\s+\d+[.,]\d+|\*\s+\*)\s+\S/;

/** NIST's time-marked words. Each channel is a speaker, unless an eighth column names one. */
export function readCtm(text: string): TimedTranscript {
  const channels = new Map<string, Token[]>();
  let recording: string | undefined;
  let isLaterAlternative = false;
  for (const [line, content] of text.split("\n").entries()) {
    const row = content.trim();
    if (row === "" || row.startsWith(";;") || (recording === undefined && !CTM_ROW.test(row))) continue;
    const [name, channel, from = "", length = "", word, , , speaker] = row.split(/\s+/, 8);
    if (word?.startsWith("<ALT")) isLaterAlternative = word === "<ALT>";
    if (word?.startsWith("<ALT") || isLaterAlternative) continue;

    const start = parseClock(from);
    const end = toMillisecond(start + parseClock(length));
    if (word === undefined || Number.isNaN(end)) {
      throw problemAt(line, `${quoted(row)} is not a recording, channel, start, duration and word`);
    }
    recording ??= name;
    if (name !== recording) {
      throw problemAt(line, `a second recording, ${quoted(name)}, begins; give each recording its own file`);
    }
    const tokens = channels.get(channel) ?? [];
    channels.set(channel, tokens);
    if (!isSilenceLabel(word)) tokens.push({ text: word.replaceAll("\\;", ";"), start, end, speaker });
  }
  const cues = [...channels].flatMap(([channel, tokens]) =>
    cuesOfTokens(tokens.sort((a, b) => a.start - b.start)).map((cue) => ({
      ...cue,
      speaker: cue.speaker ?? (channels.size > 1 ? channel : undefined),
    })),
  );
  return timedTranscript(cues);
}
