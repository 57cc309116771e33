import { StoryseamError } from "@storyseam/core";
import type { PcmChunk } from "../pcm.ts";
import { checkLayout, checkLength, type Layout, NeedsFfmpeg } from "./limits.ts";

/** Less than one sample at any rate. */
const ROUNDING_SECONDS = 1e-6;
/** What a decoder may still put out after it meets the end of a cut file. */
const LAST_FRAME_SECONDS = 0.3;

/** What a decoder has produced and what it found wrong, from which the one warning is made. */
export class Tally {
  /** Audio produced so far. */
  seconds = 0;
  /** The length that the file claims. */
  declaredSeconds: number | undefined;
  /** Whether the file ends in the middle of something. */
  cutShort = false;
  #damageSeconds: number | undefined;
  #slackSeconds = 0;

  /** Records the length that the file claims and how far off that may be. Too long is refused at once. */
  declare(seconds: number, slackSeconds = 0): void {
    checkLength(seconds);
    this.declaredSeconds = seconds;
    this.#slackSeconds = slackSeconds;
  }

  /** Records that something was lost, by default right after the audio produced so far. */
  noteDamage(seconds: number = this.seconds): void {
    this.#damageSeconds ??= seconds;
  }

  /** Whether a gap or a cut has been noted. */
  get isFlawed(): boolean {
    return this.cutShort || this.#damageSeconds !== undefined;
  }

  /** Whether audio of this length is less than the file claims. */
  fallsShort(seconds: number): boolean {
    return seconds < (this.declaredSeconds ?? 0) - this.#slackSeconds - ROUNDING_SECONDS;
  }

  /** Passes chunks on, enforcing the limits, and warns at the end if the audio was not whole. */
  async *watch(
    chunks: AsyncIterable<PcmChunk>,
    onWarning: ((message: string) => void) | undefined,
  ): AsyncGenerator<PcmChunk> {
    let first: Layout | undefined;
    let frames = 0;
    for await (const chunk of chunks) {
      if (chunk.samples.length === 0) continue;
      checkLayout(chunk);
      first ??= chunk;
      if (chunk.sampleRate !== first.sampleRate || chunk.channels !== first.channels) {
        throw new NeedsFfmpeg(`audio whose sample rate or channels change (at ${clock(this.seconds)})`);
      }
      frames += chunk.samples.length / chunk.channels;
      this.seconds = frames / chunk.sampleRate;
      checkLength(this.seconds);
      yield chunk;
    }
    const warning = this.#warning();
    if (!first) {
      throw new StoryseamError(
        warning ? "the file is damaged or cut short before any audio" : "the file holds no audio samples",
      );
    }
    if (warning) onWarning?.(warning);
  }

  #warning(): string | undefined {
    const declared = this.declaredSeconds ?? 0;
    const short = this.fallsShort(this.seconds);
    const read = short ? `${clock(this.seconds)} of ${clock(declared)}` : clock(this.seconds);
    // Damage with nothing after it is, to the listener, the audio stopping.
    if (this.#damageSeconds !== undefined && this.#damageSeconds < this.seconds - LAST_FRAME_SECONDS) {
      return `the audio is damaged near ${clock(this.#damageSeconds)}, so later times may be early; read ${read}`;
    }
    if (short || this.isFlawed) {
      return `the audio is cut short at ${read}; read as far as it goes`;
    }
    return undefined;
  }
}

/** `1:02:03.4`, or `2:03.4` under an hour. */
function clock(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  const hours = Math.floor(tenths / 36_000);
  const minutes = String(Math.floor(tenths / 600) % 60);
  const rest = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
  return hours > 0 ? `${hours}:${minutes.padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}
