import { StoryseamError } from "@storyseam/core";
import { ENGINE, type Job, pathOf, readJob } from "../batch/job.ts";
import { JobPool, type PoolOptions } from "../batch/pool.ts";
import type { Done } from "../batch/receipts.ts";
import { FileError } from "../files/file-error.ts";
import { isFolder } from "../files/input.ts";
import type { Reporting } from "../reporting.ts";
import { serverOf } from "../transcription/server.ts";
import { connect, QUEUE_NAME } from "./connection.ts";
import { checkRoots } from "./roots.ts";

/** Options of {@link startWorker}. The cache is off unless it is asked for, since it lies outside the roots. */
export interface WorkerOptions extends PoolOptions, Pick<Reporting, "onNote"> {
  /** The only folders that jobs may read and write under. */
  roots: readonly string[];
}

/** A worker that is taking jobs. */
export interface RunningWorker {
  /** Takes no more, and resolves when those in hand have ended. */
  close(): Promise<void>;
}

/** The work is done in other threads, so locks are renewed on time and can be short. */
const LOCK_MS = 10_000;
const STALLED_CHECK_MS = 2500;
/** A recording that outlives this many workers is taken to be what kills them. */
const MOST_STALLS = 3;

/** Does the jobs that `segmentFolder` puts on a Redis queue, until it is closed. */
export async function startWorker(url: string, options: WorkerOptions): Promise<RunningWorker> {
  const { roots, onNote } = options;
  for (const root of roots) if (!(await isFolder(root))) throw new FileError(root, "no such folder");
  if (options.transcribe !== undefined) serverOf(options);
  const { bullmq, redis, name, onError } = await connect(url, options);
  const pool = new JobPool({ ...options, cache: options.cache ?? false });
  const work = async ({ data }: { data: unknown }): Promise<Done> => {
    const job = await accept(data, options);
    const ending = await pool.run(job);
    if ("error" in ending) throw ending.error;
    onNote?.(`${ending.skipped ? "kept" : "wrote"} ${job.out}`);
    return ending;
  };
  const worker = new bullmq.Worker(QUEUE_NAME, work, {
    connection: redis,
    concurrency: pool.size,
    lockDuration: LOCK_MS,
    stalledInterval: STALLED_CHECK_MS,
    maxStalledCount: MOST_STALLS,
  });
  worker.on("error", onError).on("failed", (_, error) => onNote?.(`error: ${error.message}`));
  await worker.waitUntilReady();
  onNote?.(`${name}: waiting for jobs under ${roots.join(", ")}`);
  return {
    async close() {
      // Without Redis no job can be handed back, and waiting for it could be for ever.
      await worker.close(redis.status !== "ready");
      await pool.close();
      redis.disconnect();
    },
  };
}

async function accept(data: unknown, { roots, transcribe }: WorkerOptions): Promise<Job> {
  const job = readJob(data);
  if (!job) throw new StoryseamError(`a job is of a kind that storyseam ${ENGINE} does not know`);
  if (job.engine !== ENGINE) {
    throw new FileError(pathOf(job), `the job is for storyseam ${job.engine}, and the worker has ${ENGINE}`);
  }
  if (job.settings.transcribes && transcribe === undefined) {
    throw new FileError(pathOf(job), "the job needs a worker that was started with --transcribe");
  }
  await checkRoots(job, roots);
  return job;
}
