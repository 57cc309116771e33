import { StoryseamError } from "@storyseam/core";

const MAX_HOURS = 24;
const MIN_RATE_HZ = 1000;
const MAX_RATE_HZ = 768_000;
const MAX_CHANNELS = 64;

/** How a stream's samples are laid out. */
export interface Layout {
  sampleRate: number;
  channels: number;
}

/** Refuses a layout that no real recording has, before anything is allocated for it. */
export function checkLayout({ sampleRate, channels }: Layout): void {
  if (!(sampleRate >= MIN_RATE_HZ && sampleRate <= MAX_RATE_HZ)) {
    throw new StoryseamError(
      `the sample rate, ${sampleRate} Hz, is outside ${MIN_RATE_HZ} to ${MAX_RATE_HZ} Hz`,
    );
  }
  if (!(Number.isInteger(channels) && channels >= 1 && channels <= MAX_CHANNELS)) {
    throw new StoryseamError(`the audio has ${channels} channels; 1 to ${MAX_CHANNELS} can be read`);
  }
}

/** Refuses audio past the length limit. A second's grace lets an encoder's padding through. */
export function checkLength(seconds: number): void {
  if (seconds > MAX_HOURS * 3600 + 1) {
    throw new StoryseamError(`the audio is longer than the limit of ${MAX_HOURS} hours`);
  }
}

/** The refusal of a format that only ffmpeg decodes. */
export class NeedsFfmpeg extends StoryseamError {
  constructor(format: string) {
    super(`reading ${format} needs ffmpeg: install it and put it on PATH`);
  }
}
