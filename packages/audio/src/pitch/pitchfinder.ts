import { StoryseamError } from "@storyseam/core";
import { ANALYSIS_RATE, type Block, HOP, MARGIN } from "../blocks.ts";
import { Series } from "../series.ts";
import type { PitchTracker } from "./tracker.ts";

const RATE = ANALYSIS_RATE / 2;
/** pitchfinder compares a quarter of its buffer with up to as much again, and ignores the rest. */
const WINDOW_LENGTH = 128;
/** Where the frame's centre falls: half a window and half a typical period in. */
const CENTRE = WINDOW_LENGTH / 2 + 24;
/** For silence and for tones that are too low, pitchfinder reports thousands of hertz. */
const LOWEST_HZ = 60;
const HIGHEST_HZ = 620;

/** A tracker on the YIN of pitchfinder, which is GPL and so is loaded only if the user has installed it. */
export async function loadPitchfinder(): Promise<PitchTracker> {
  const pitchfinder = await import("pitchfinder").catch((cause) => {
    throw new StoryseamError("this tracker needs the pitchfinder package: npm install pitchfinder", {
      cause,
    });
  });
  const detect = pitchfinder.YIN({ sampleRate: RATE, threshold: 0.25 });
  const buffer = new Float32Array(4 * WINDOW_LENGTH);
  const track = new Series(Float32Array);

  function pitchAt(samples: Float32Array, centre: number): number {
    for (let index = 0; index < 2 * WINDOW_LENGTH; index++) {
      const at = centre + 2 * (index - CENTRE);
      buffer[index] =
        samples[at - 2] + samples[at + 2] + 2 * (samples[at - 1] + samples[at] + samples[at + 1]);
    }
    // pitchfinder adds 1 to the sums that it divides by, which swamps quiet audio.
    const gain = 1000 / buffer.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 1e-12);
    for (let index = 0; index < 2 * WINDOW_LENGTH; index++) buffer[index] *= gain;
    const f0Hz = detect(buffer) ?? Number.NaN;
    return f0Hz >= LOWEST_HZ && f0Hz <= HIGHEST_HZ ? f0Hz : Number.NaN;
  }

  return {
    push({ samples, frameCount }: Block) {
      track.append(
        Float32Array.from({ length: frameCount }, (_, frame) => pitchAt(samples, MARGIN + frame * HOP)),
      );
    },
    finish() {
      const f0Hz = track.finish();
      // pitchfinder keeps its confidence to itself.
      return { f0Hz, periodicity: f0Hz.map((hertz) => (hertz > 0 ? 1 : 0)) };
    },
  };
}
