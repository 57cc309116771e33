import { stat } from "node:fs/promises";
import type { Reporting } from "../reporting.ts";
import { type Job, pathOf } from "./job.ts";

/** The share of a batch that is done. A recording counts by its size, which is known before its length is. */
export class BatchProgress {
  readonly #sizes: Map<Job, number>;
  readonly #shares = new Map<Job, number>();
  readonly #onProgress: Reporting["onProgress"];
  readonly #totalBytes: number;
  #doneBytes = 0;

  static async of(jobs: readonly Job[], { onProgress }: Reporting): Promise<BatchProgress> {
    const sizes = new Map<Job, number>();
    for (const job of jobs) sizes.set(job, (await stat(pathOf(job)).catch(() => undefined))?.size || 1);
    return new BatchProgress(sizes, onProgress);
  }

  private constructor(sizes: Map<Job, number>, onProgress: Reporting["onProgress"]) {
    this.#sizes = sizes;
    this.#totalBytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
    this.#onProgress = onProgress;
    onProgress?.(0, "Segmenting");
  }

  /** In this order, no core is left alone with a long recording at the end. */
  largestFirst(): Job[] {
    return [...this.#sizes].sort((a, b) => b[1] - a[1]).map(([job]) => job);
  }

  advance(job: Job, share: number): void {
    const gain = share - (this.#shares.get(job) ?? 0);
    if (gain <= 0) return;
    this.#shares.set(job, share);
    this.#doneBytes += gain * (this.#sizes.get(job) ?? 0);
    this.#onProgress?.(Math.min(1, this.#doneBytes / this.#totalBytes), "Segmenting");
  }
}
