import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StoryseamError } from "@storyseam/core";
import type { Queue } from "bullmq";
import { type Job, pathOf } from "../batch/job.ts";
import type { Ending } from "../batch/pool.ts";
import { type Done, recall } from "../batch/receipts.ts";
import { digest } from "../files/digest.ts";
import type { Reporting } from "../reporting.ts";
import { connect, QUEUE_NAME } from "./connection.ts";

/** How many jobs are added, or asked after, at once. Jobs end in nearly the order in which they were added. */
const WINDOW = 500;
const POLL_MS = 500;
/** For a job whose submitter never comes back. */
const KEPT = { age: 7 * 24 * 3600 };
const JOB_OPTIONS = {
  attempts: 3,
  backoff: { type: "exponential", delay: 1000 },
  removeOnComplete: KEPT,
  removeOnFail: KEPT,
};

type JobQueue = Queue<Job, Done>;

/**
 * Hands jobs to workers, and yields each as it ends. Redis need keep nothing safe: a job that it has lost is added
 * again, and a worker skips one that is done. That is also why jobs are polled, since events can be missed.
 */
export async function* runOnQueue(
  jobs: readonly Job[],
  url: string,
  options: Reporting,
): AsyncIterable<[Job, Ending]> {
  const { bullmq, redis, name, onError } = await connect(url, options);
  const queue: JobQueue = new bullmq.Queue(QUEUE_NAME, { connection: redis });
  queue.on("error", onError);
  const pending = new Map(jobs.map((job) => [digest(JSON.stringify(withFullPaths(job))), job]));
  try {
    // How an earlier run's job ended says nothing of the files as they are now, so it is thrown away.
    for (const some of windows(pending)) await Promise.all(some.map(([id]) => collect(queue, id)));
    await addAll(queue, pending);
    options.onNote?.(`${name}: ${jobs.length} queued for \`storyseam worker\``);
    while (pending.size > 0) {
      const [oldest] = windows(pending);
      const endings = await Promise.all(
        oldest.map(async ([id, job]) => {
          const ending = await collect(queue, id);
          // A second submitter of the same batch may have collected it.
          return (ending === "lost" && (await recall(job))) || ending;
        }),
      );
      for (const [at, [id, job]] of oldest.entries()) {
        const ending = endings[at];
        if (typeof ending === "string") continue;
        pending.delete(id);
        yield [job, ending];
      }
      if (endings.includes("lost")) await addAll(queue, pending);
      const mayLagBehind = oldest.length === WINDOW && endings.some((ending) => typeof ending !== "string");
      if (pending.size > 0 && !mayLagBehind) await sleep(POLL_MS);
    }
  } catch (error) {
    // Such as a full or read-only Redis.
    throw (error as Error).name === "ReplyError"
      ? new StoryseamError(`${name}: ${(error as Error).message}`)
      : error;
  } finally {
    await queue.close();
    redis.disconnect();
  }
}

function withFullPaths({ files, out, model, ...job }: Job): Job {
  const { name, audio, transcripts } = files;
  return {
    ...job,
    files: { name, audio: audio && resolve(audio), transcripts: transcripts.map((path) => resolve(path)) },
    out: resolve(out),
    model: model && { ...model, path: resolve(model.path) },
  };
}

function* windows<Item>(items: Iterable<Item>): Iterable<Item[]> {
  let window: Item[] = [];
  for (const item of items) {
    if (window.push(item) < WINDOW) continue;
    yield window;
    window = [];
  }
  if (window.length > 0) yield window;
}

/** BullMQ ignores a job whose id it has. */
async function addAll(queue: JobQueue, jobs: Map<string, Job>): Promise<void> {
  for (const some of windows(jobs)) {
    await queue.addBulk(
      some.map(([jobId, job]) => ({
        name: "segment",
        data: withFullPaths(job),
        opts: { ...JOB_OPTIONS, jobId },
      })),
    );
  }
}

/** How a job ended, which Redis then forgets. Asking BullMQ for its state would search the whole queue. */
async function collect(queue: JobQueue, id: string): Promise<Ending | "unfinished" | "lost"> {
  const found = await queue.getJob(id);
  if (!found?.finishedOn) return found ? "unfinished" : "lost";
  await queue.remove(id);
  const { returnvalue, failedReason, data } = found;
  if (returnvalue) return returnvalue;
  const isStalled = failedReason.startsWith("job stalled");
  const reason = isStalled ? `${pathOf(data)}: each worker that took it died` : failedReason;
  return { notes: [], error: new StoryseamError(reason) };
}
