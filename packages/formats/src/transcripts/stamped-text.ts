import type { Cue, TimedTranscript } from "@storyseam/core";
import { parseClock } from "../syntax/clock.ts";
import { hasLetter, oneLine } from "../syntax/prose.ts";
import { INLINE_STAMP, stampedLine } from "../syntax/stamps.ts";
import { runsOf, timedTranscript, withEnds } from "./cues.ts";
import { withSpeakerLabels } from "./speakers.ts";

/** Lines above the first stamp are a heading, unless they are longer than this. */
const LONGEST_HEADING = 200;
const LONGEST_NAME = 30;

type Mark = Omit<Cue, "end">;

/** Text with time stamps, each of which holds until the next. */
export function readStampedText(text: string): TimedTranscript {
  const pieces: Mark[] = [];
  let start = Number.NaN;
  let speaker: string | undefined;
  for (const line of text.split("\n")) {
    const stamped = stampedLine(line);
    const [first, ...rest] = (stamped?.after ?? line).split(INLINE_STAMP);
    if (stamped && isSpeech(stamped.before)) {
      // The stamp closes this line, and so opens what follows.
      pieces.push({ start: start || 0, text: oneLine(stamped.before), speaker });
    } else speaker = stamped?.before || speaker;
    // Words that run into the first stamp are speech, not a heading.
    start = stamped?.seconds ?? (rest.length > 0 ? start || 0 : start);
    pieces.push({ start, text: oneLine(first), speaker });
    for (let at = 0; at < rest.length; at += 2) {
      start = parseClock(rest[at]);
      pieces.push({ start, text: oneLine(rest[at + 1]), speaker });
    }
  }
  const opening = pieces.filter((piece) => Number.isNaN(piece.start));
  const isHeading = opening.reduce((sum, piece) => sum + piece.text.length, 0) <= LONGEST_HEADING;
  const spoken = pieces
    .slice(isHeading ? opening.length : 0)
    .filter((piece) => hasLetter(piece.text))
    .map((piece) => ({ ...piece, start: piece.start || 0 }));
  return timedTranscript(withEnds(joinUnderOneStamp(withSpeakerLabels(spoken))));
}

function isSpeech(beforeStamp: string): boolean {
  return beforeStamp.length > LONGEST_NAME || /[.,!?。，！？]$/.test(beforeStamp);
}

function joinUnderOneStamp(pieces: Mark[]): Mark[] {
  return runsOf(pieces, (piece, first) => piece.start !== first.start || piece.speaker !== first.speaker).map(
    (run) => ({ ...run[0], text: run.map(({ text }) => text).join(" ") }),
  );
}
