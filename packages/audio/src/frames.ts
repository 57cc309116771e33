import type { Frames } from "@storyseam/core";
import { BandMeter } from "./bands.ts";
import { ANALYSIS_RATE, BlockCutter } from "./blocks.ts";
import { Downmixer } from "./downmix.ts";
import { IntensityMeter } from "./intensity.ts";
import type { PcmChunk, PcmStream } from "./pcm.ts";
import type { PitchTracker } from "./pitch/tracker.ts";
import { YinTracker } from "./pitch/yin.ts";
import { Resampler } from "./resample.ts";

export interface MeasureOptions {
  /** A fresh tracker. The default is a `YinTracker`. */
  tracker?: PitchTracker;
}

/**
 * Measures pitch and intensity each 10 ms and a coarse spectrum each 40 ms, keeping no samples. Frame `i` is centred at `i` × 10 ms, and the
 * last is centred before the audio's end. The result does not depend on how the audio is cut into chunks.
 */
export async function measureFrames(audio: PcmStream, options: MeasureOptions = {}): Promise<Frames> {
  const { tracker = new YinTracker() } = options;
  const meter = new IntensityMeter();
  const bands = new BandMeter();
  const blocks = new BlockCutter((block) => {
    meter.push(block);
    bands.push(block);
    tracker.push(block);
  });
  let run: Run | undefined;
  let finishedSeconds = 0;
  for await (const chunk of audio) {
    // Joined MP3s and chained Ogg streams may change their layout part-way.
    if (!run || !sameLayout(run.first, chunk)) {
      finishedSeconds += run?.finish() ?? 0;
      run = startRun(chunk, blocks);
    }
    run.push(chunk.samples);
  }
  finishedSeconds += run?.finish() ?? 0;
  blocks.finish();
  return {
    seconds: finishedSeconds,
    intensityDb: meter.finish(),
    bandsDb: bands.finish(),
    ...(await tracker.finish()),
  };
}

/** Chunks of one layout, on their way to mono at the analysis rate. */
interface Run {
  first: PcmChunk;
  push(samples: PcmChunk["samples"]): void;
  /** Returns the run's length in seconds. */
  finish(): number;
}

function sameLayout(a: PcmChunk, b: PcmChunk): boolean {
  return (
    a.sampleRate === b.sampleRate &&
    a.channels === b.channels &&
    a.samples.BYTES_PER_ELEMENT === b.samples.BYTES_PER_ELEMENT
  );
}

function startRun(first: PcmChunk, blocks: BlockCutter): Run {
  const { sampleRate, channels } = first;
  const resampler =
    sampleRate === ANALYSIS_RATE ? undefined : new Resampler(sampleRate, (samples) => blocks.push(samples));
  const downmixer = new Downmixer(first, (samples) => (resampler ?? blocks).push(samples));
  let sampleCount = 0;
  return {
    first,
    push(samples) {
      sampleCount += samples.length;
      downmixer.push(samples);
    },
    finish() {
      downmixer.finish();
      resampler?.finish();
      return sampleCount / channels / sampleRate;
    },
  };
}
