import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { StoryseamError } from "@storyseam/core";
import { digest } from "../files/digest.ts";
import type { Message, Tasks } from "./tasks.ts";

type Order<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0];

/** Runs tasks off the server's thread. Each has a thread of its own, so its memory goes when it ends. */
export class Jobs {
  /** A bundled script names its imports by their content, so this changes with any code that a task runs. */
  readonly codeDigest: string;
  #script: URL;

  constructor(script: URL) {
    this.#script = script;
    this.codeDigest = digest(readFileSync(script));
  }

  run<Name extends keyof Tasks>(
    name: Name,
    order: Order<Name>,
    onProgress?: (fraction: number) => void,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const worker = new Worker(this.#script, { workerData: { name, order } });
    return new Promise((resolve, reject) => {
      worker.on("message", (message: Message) => {
        if ("fraction" in message) onProgress?.(message.fraction);
        else if ("refusal" in message) reject(new StoryseamError(message.refusal));
        else resolve(message.result as Awaited<ReturnType<Tasks[Name]>>);
      });
      worker.on("error", reject);
      worker.on("exit", () => reject(new Error("the worker ended without an answer")));
    });
  }
}
