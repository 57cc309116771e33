import { parentPort, workerData } from "node:worker_threads";
import { StoryseamError } from "@storyseam/core";
import type { Reporting } from "../reporting.ts";
import { adaptModel } from "./adapt.ts";
import { writeChaptered, writePlayable } from "./sound.ts";
import { writeStudy } from "./study.ts";

/** All that is too slow for the server's thread. */
export interface Tasks {
  adaptModel: typeof adaptModel;
  writeChaptered: typeof writeChaptered;
  writePlayable: typeof writePlayable;
  writeStudy: typeof writeStudy;
}

export type Message = { fraction: number } | { refusal: string } | { result: unknown };

const TASKS: Tasks = { adaptModel, writeChaptered, writePlayable, writeStudy };

/** Does the task that this worker thread was started for. It is all that the `worker` script need call. */
export async function runTask(): Promise<void> {
  const { name, order } = workerData as { name: keyof Tasks; order: never };
  const post = (message: Message) => parentPort?.postMessage(message);
  const onProgress: Reporting["onProgress"] = (fraction) => post({ fraction });
  try {
    post({ result: await TASKS[name](order, { onProgress }) });
  } catch (error) {
    // An error loses its class on the way to another thread.
    if (!(error instanceof StoryseamError)) throw error;
    post({ refusal: error.message });
  }
}
