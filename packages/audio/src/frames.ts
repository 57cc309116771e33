import type { Frames } from "@storyseam/core";
import { DIGEST } from "../generated/digest.ts";
import { BAND_ARRAYS, BandMeter } from "./bands.ts";
import { ANALYSIS_RATE, BLOCK_LENGTH, BlockCutter } from "./blocks.ts";
import { INTENSITY_ARRAYS, IntensityMeter } from "./intensity.ts";
import { createKernel } from "./kernel.ts";
import { MonoConverter } from "./mono.ts";
import type { PcmStream } from "./pcm.ts";
import type { PitchTracker } from "./pitch/tracker.ts";
import { YinTracker } from "./pitch/yin.ts";

/** Changes with any change to this package's source. Frames that were kept under another value may be stale. */
export const FRAMES_VERSION: string = DIGEST;

/** Options of {@link measureFrames}. */
export interface MeasureOptions {
  /** A fresh tracker. The default is a `YinTracker`. */
  tracker?: PitchTracker;
}

/**
 * Measures pitch and intensity each 10 ms and a coarse spectrum each 40 ms, keeping no samples.
 * Frame `i` is centred at `i` × 10 ms, and the last is centred before the audio's end.
 * The result does not depend on how the audio is cut into chunks.
 */
export async function measureFrames(audio: PcmStream, options: MeasureOptions = {}): Promise<Frames> {
  const { tracker = new YinTracker() } = options;
  // Copying a block costs a third as much as measuring it, so the meters read it where it is cut.
  const kernel = createKernel({ samples: BLOCK_LENGTH, ...INTENSITY_ARRAYS, ...BAND_ARRAYS });
  const meter = new IntensityMeter(kernel);
  const bands = new BandMeter(kernel);
  const blocks = new BlockCutter(kernel.samples, (block) => {
    meter.push(block);
    bands.push(block);
    tracker.push(block);
  });
  const mono = new MonoConverter(ANALYSIS_RATE, (samples) => blocks.push(samples));
  for await (const chunk of audio) mono.push(chunk);
  const seconds = mono.finish();
  blocks.finish();
  return {
    seconds,
    intensityDb: meter.finish(),
    bandsDb: bands.finish(),
    ...(await tracker.finish()),
  };
}
