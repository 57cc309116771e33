import { fullClock } from "@storyseam/formats";
import { joined, mixed, noise, phrase, RATE, silence, wavFile } from "../../../testing/signals.ts";

const STORIES = [
  [
    "Heavy rain flooded the valley.",
    "The rain closed valley schools.",
    "Flood water is still rising.",
    "More rain will reach the valley.",
    "The flood should ease by Friday.",
  ],
  [
    "The central bank raised interest rates.",
    "Rates are at a ten year high.",
    "The bank blamed inflation.",
    "Lenders will pass on the rates.",
    "Inflation may slow, the bank said.",
  ],
  [
    "The football final ended in a draw.",
    "Both teams scored a late goal.",
    "The coach praised his football team.",
    "A replay will decide the final.",
    "Fans expect another goal.",
  ],
];
const SENTENCE_SECONDS = 3;

/** Three stories, as plain as can be: each follows a long pause, opens high and loud, and has its own words. */
function makeBulletin() {
  const parts: Float32Array[] = [];
  const cues: string[] = [];
  const starts: number[] = [];
  let seconds = 0;
  for (const sentences of STORIES) {
    starts.push(seconds);
    for (const [at, text] of sentences.entries()) {
      const pause = silence(at === sentences.length - 1 ? 3 : 0.4);
      parts.push(phrase(SENTENCE_SECONDS, 190 - 18 * at, { amplitude: 0.25 - 0.03 * at }), pause);
      cues.push(`${fullClock(seconds)} --> ${fullClock(seconds + SENTENCE_SECONDS)}\n${text}\n`);
      seconds += SENTENCE_SECONDS + pause.length / RATE;
    }
  }
  return { wav: wavFile(mixed(joined(...parts), noise(1, 0.0005))), srt: cues.join("\n"), starts, seconds };
}

export const { wav: WAV, srt: SRT, starts: STARTS, seconds: SECONDS } = makeBulletin();
export const TEXT = `${STORIES.flat().join("\n")}\n`;
export const TITLES = ["新闻联播", 'R&D <x> = 1; #2 "q" \\', "=1+1"];
export const REFERENCE = JSON.stringify({ unit: "second", boundaries: STARTS.slice(1), titles: TITLES });

/** A `.stories.json` result for the bulletin, with stories that start at these times. */
export function resultAt(starts: number[]): string {
  const stories = starts.map((start, at) => ({
    start,
    end: starts[at + 1] ?? SECONDS,
    title: "",
    confidence: 1,
  }));
  return JSON.stringify({ version: 1, language: "en", duration: SECONDS, stories });
}
