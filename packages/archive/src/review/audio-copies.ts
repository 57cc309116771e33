import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Jobs } from "./jobs.ts";
import { stampOf } from "./library.ts";
import { seeksRoughly } from "./sound.ts";

/** Copies are large, so only the latest few are kept. */
const MOST_COPIES = 4;

/** Copies of audio that the browser plays or downloads, made on demand in a scratch folder. */
export class AudioCopies {
  #jobs: Jobs;
  #scratch: string;
  #copies = new Map<string, { folder: Promise<string>; path: Promise<string> }>();

  constructor(jobs: Jobs, scratch: string) {
    this.#jobs = jobs;
    this.#scratch = scratch;
  }

  /** The audio itself, or a WAV copy if the browser has refused it or could not seek in it exactly. */
  async playable(audio: string, wasRefused: boolean): Promise<string> {
    if (!wasRefused && !(await seeksRoughly(audio))) return audio;
    return this.#copy(await stampOf(audio), async (folder) => {
      const out = join(folder, "playable.wav");
      await this.#jobs.run("writePlayable", { audio, out });
      return out;
    });
  }

  /** `stories` is the text of a result. */
  async chaptered(audio: string, stories: string): Promise<string> {
    const key = (await stampOf(audio)) + stories;
    return this.#copy(key, (folder) => this.#jobs.run("writeChaptered", { audio, stories, folder }));
  }

  async #copy(key: string, write: (folder: string) => Promise<string>): Promise<string> {
    const kept = this.#copies.get(key);
    const folder = kept?.folder ?? mkdtemp(join(this.#scratch, "copy-"));
    const path = kept?.path ?? folder.then(write);
    // A map keeps its order of insertion, which is thus the order of use.
    this.#copies.delete(key);
    this.#copies.set(key, { folder, path });
    if (this.#copies.size > MOST_COPIES) void this.#discard([...this.#copies.keys()][0]);
    return path.catch(async (error) => {
      await this.#discard(key);
      throw error;
    });
  }

  async #discard(key: string): Promise<void> {
    const copy = this.#copies.get(key);
    this.#copies.delete(key);
    // What cannot be removed now, as on Windows while it is being read, goes with the scratch folder.
    await copy?.folder.then((folder) => rm(folder, { recursive: true })).catch(() => {});
  }
}
