import {
  ANALYSIS_RATE,
  loadPitchfinder,
  measureFrames,
  type PitchTracker,
  YinTracker,
} from "@storyseam/audio";
import {
  type AudioDescription,
  describeAudio,
  type OpenAudioOptions,
  openAudio,
  PraatTracker,
} from "@storyseam/audio/node";
import type { Frames } from "@storyseam/core";
import { concerning } from "../files/file-error.ts";
import type { Input } from "../files/input.ts";
import type { Reporting } from "../reporting.ts";

const TRACKERS: Record<"yin" | "pitchfinder" | "praat", () => PitchTracker | Promise<PitchTracker>> = {
  yin: () => new YinTracker(),
  pitchfinder: loadPitchfinder,
  praat: () => new PraatTracker(),
};

/** How audio is measured. */
export interface AudioOptions extends Reporting {
  /** The pitch tracker. The default is `yin`; `pitchfinder` needs that package, and `praat` that program. */
  tracker?: keyof typeof TRACKERS;
}

type AudioInput = Pick<Input, "name" | "source">;

/** What the decoder found wrong. Each has been passed to `onNote` too. */
interface Warned {
  warnings: string[];
}

export async function measureAudio(
  input: AudioInput,
  options: AudioOptions,
): Promise<{ frames: Frames } & Warned> {
  const tracker = await TRACKERS[options.tracker ?? "yin"]();
  return decoding(input, options, async (callbacks) => ({
    frames: await measureFrames(openAudio(input.source, { ...callbacks, sampleRate: ANALYSIS_RATE }), {
      tracker,
    }),
  }));
}

export function describeInput(input: AudioInput, options: Reporting): Promise<AudioDescription & Warned> {
  return decoding(input, options, (callbacks) => describeAudio(input.source, callbacks));
}

async function decoding<Result>(
  { name }: AudioInput,
  { onNote, onProgress }: Reporting,
  decode: (callbacks: OpenAudioOptions) => Promise<Result>,
): Promise<Result & Warned> {
  const warnings: string[] = [];
  const result = await concerning(name, () =>
    decode({
      onWarning: (warning) => warnings.push(warning),
      onProgress: (fraction) => onProgress?.(fraction, "Reading"),
    }),
  );
  for (const warning of warnings) onNote?.(`warning: ${name}: ${warning}`);
  return { ...result, warnings };
}
