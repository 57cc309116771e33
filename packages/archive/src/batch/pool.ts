import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { MessageChannel } from "node:worker_threads";
import { StoryseamError } from "@storyseam/core";
import { Tinypool } from "tinypool";
import { asFileError } from "../files/file-error.ts";
import { type Job, type MachineOptions, machineOptionsOf, pathOf } from "./job.ts";
import { type Done, recall, save } from "./receipts.ts";
import type { Reply, Task } from "./thread.ts";

/** How a machine does its jobs. */
export interface PoolOptions extends MachineOptions {
  /** How many recordings are worked on at once. The default is the number of cores. */
  jobs?: number;
}

/** How a job ended. */
export type Ending = Done | { error: Error; notes: string[] };

/** Threads that do jobs, for a batch on one machine and for a queue's worker alike. */
export class JobPool {
  readonly size: number;
  readonly #threads: Tinypool;
  readonly #machine: MachineOptions;

  constructor(options: PoolOptions, mostJobs: number = Infinity) {
    this.size = Math.min(options.jobs ?? availableParallelism(), mostJobs);
    this.#machine = machineOptionsOf(options);
    // The library and the bundled command line each map this name to their own file.
    const entry = createRequire(import.meta.url).resolve("#batch-thread");
    this.#threads = new Tinypool({
      filename: pathToFileURL(entry).href,
      minThreads: this.size,
      maxThreads: this.size,
      // Flags such as `--input-type` would stop a thread from starting.
      execArgv: [],
    });
  }

  /** Does a job unless it is done. It may safely be run twice, even at once. */
  async run(job: Job, onProgress?: (fraction: number) => void): Promise<Ending> {
    const { port1, port2 } = new MessageChannel();
    port1.on("message", (fraction) => onProgress?.(fraction));
    try {
      const earlier = await recall(job);
      if (earlier) return earlier;
      const task: Task = { job, machine: this.#machine, progress: port2 };
      const { notes, ...reply }: Reply = await this.#threads.run(task, { transferList: [port2] });
      if ("error" in reply)
        return { notes, error: new StoryseamError(reply.error.message, { cause: reply.error }) };
      await save(job, reply.made);
      return { notes, stories: reply.made.stories, skipped: false };
    } catch (cause) {
      // A second run that finishes first removes this one's draft.
      return (await recall(job)) ?? { notes: [], error: asFileError(pathOf(job), cause as Error) };
    } finally {
      port1.close();
    }
  }

  close(): Promise<void> {
    return this.#threads.destroy();
  }
}

/** Does jobs on this machine, and yields each as it ends. */
export async function* runHere(
  jobs: readonly Job[],
  options: PoolOptions,
  onProgress: (job: Job, fraction: number) => void,
): AsyncIterable<[Job, Ending]> {
  const pool = new JobPool(options, jobs.length);
  const running = new Map<Job, Promise<[Job, Ending]>>();
  try {
    for (let next = 0; next < jobs.length || running.size > 0; ) {
      // More jobs than threads, so that no thread waits while a result is written.
      for (; next < jobs.length && running.size < 2 * pool.size; next++) {
        const job = jobs[next];
        const ending = pool.run(job, (fraction) => onProgress(job, fraction));
        running.set(
          job,
          ending.then((ended) => [job, ended]),
        );
      }
      const ended = await Promise.race(running.values());
      running.delete(ended[0]);
      yield ended;
    }
  } finally {
    await pool.close();
  }
}
