import { execFile } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { FRAMES_PER_SECOND, StoryseamError } from "@storyseam/core";
import { onExit } from "signal-exit";
import { type Block, HOP, MARGIN } from "../blocks.ts";
import type { PitchTrack, PitchTracker } from "../pitch/tracker.ts";

/** Praat's standard settings. It takes a raw file for 16 kHz, and finds files beside the script. */
const SCRIPT = `
sound = Read Sound from raw 16-bit Little Endian file: "sound.raw"
To Pitch: 0.01, 75, 600
To Matrix
Save as short text file: "pitch.txt"
selectObject: sound
To Intensity: 100, 0.01, "yes"
Down to Matrix
Save as short text file: "intensity.txt"
`;

/** Runs the `praat` on PATH for pitch and intensity. The samples wait for it in a temporary file. */
export class PraatTracker implements PitchTracker {
  readonly #folder = mkdtempSync(join(tmpdir(), "storyseam-praat-"));
  readonly #abort = new AbortController();
  readonly #forgetOnExit = onExit(() => this.#cleanUp());
  #frameCount = 0;

  push({ samples, frameCount }: Block): void {
    const own = samples.subarray(MARGIN, MARGIN + frameCount * HOP);
    const integers = new Int16Array(own.length);
    for (let at = 0; at < own.length; at++)
      integers[at] = Math.max(-32768, Math.min(32767, Math.round(own[at] * 32768)));
    appendFileSync(join(this.#folder, "sound.raw"), new Uint8Array(integers.buffer));
    this.#frameCount += frameCount;
  }

  async finish(): Promise<PitchTrack> {
    try {
      await this.#runPraat();
      const f0Hz = (await this.#readTrack("pitch.txt")).map((hertz) => hertz || Number.NaN);
      const intensityDb = (await this.#readTrack("intensity.txt")).map((level) => Math.max(level, 0));
      // Praat has already dropped the frames that it doubts.
      return { f0Hz, intensityDb, periodicity: f0Hz.map((hertz) => (hertz > 0 ? 1 : 0)) };
    } finally {
      this.#cleanUp();
      this.#forgetOnExit();
    }
  }

  async #runPraat(): Promise<void> {
    const script = join(this.#folder, "track.praat");
    await writeFile(script, SCRIPT);
    const options = { signal: this.#abort.signal, windowsHide: true };
    await promisify(execFile)("praat", ["--no-pref-files", "--run", script], options).catch((cause) => {
      const message =
        cause.code === "ENOENT"
          ? "this tracker needs Praat: install it and put it on PATH as praat"
          : `Praat failed: ${(cause.stderr || cause.message).trim().split("\n")[0]}`;
      throw new StoryseamError(message, { cause });
    });
  }

  /** Praat's frame nearest to each of ours. Its own start a little way in, and end early. */
  async #readTrack(name: string): Promise<Float32Array> {
    const [, body] = (await readFile(join(this.#folder, name), "utf8")).split(/\r?\n\r?\n/);
    const numbers = body.trim().split("\n").map(Number);
    const [, , count, step, firstTime] = numbers;
    const values = numbers.slice(-count);
    return Float32Array.from({ length: this.#frameCount }, (_, frame) => {
      const nearest = Math.round((frame / FRAMES_PER_SECOND - firstTime) / step);
      return values[Math.max(0, Math.min(count - 1, nearest))];
    });
  }

  #cleanUp(): void {
    this.#abort.abort();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
