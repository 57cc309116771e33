import { randomUUID } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { deserialize } from "node:v8";
import { StoryseamError } from "@storyseam/core";
import { chooseStories } from "@storyseam/segmenter";
import { concerning } from "../files/file-error.ts";
import type { Jobs } from "./jobs.ts";
import type { Study, StudyOrder } from "./study.ts";
import type { Progress, Summary } from "./views.ts";

interface Entry {
  order: StudyOrder;
  /** Stands for the content of every file that the analysis reads. */
  stamp: string;
  status: Progress | Summary;
}

/** By then the screen has asked for all that it needs to open. */
const OPENING_MS = 1000;

/** The failure of a task, as the screens show it. */
export function failure(error: Error): Progress {
  const preface = error instanceof StoryseamError ? "" : "unexpected failure: ";
  return { state: "failed", error: preface + error.message };
}

/** The analysis of each recording, made one at a time and kept in a scratch folder. */
export class Studies {
  #jobs: Jobs;
  #scratch: string;
  #entries = new Map<string, Entry>();
  /** The recording that someone is waiting to see. */
  #wanted = "";
  #isWorking = false;
  #latest: { entry: Entry; study: Promise<Study> } | undefined;

  constructor(jobs: Jobs, scratch: string) {
    this.#jobs = jobs;
    this.#scratch = scratch;
  }

  /** Has a recording analysed, unless it has been under the same stamp. */
  request(order: Omit<StudyOrder, "out">, stamp: string): void {
    const { name } = order.files;
    if (this.#entries.get(name)?.stamp === stamp) return;
    this.forget(name);
    const out = join(this.#scratch, randomUUID());
    this.#entries.set(name, { order: { ...order, out }, stamp, status: { state: "waiting" } });
    void this.#work();
  }

  forget(name: string): void {
    const entry = this.#entries.get(name);
    this.#entries.delete(name);
    if (entry) void rm(entry.order.out, { force: true });
  }

  statusOf(name: string): Progress | Summary {
    return this.#entries.get(name)?.status ?? { state: "waiting" };
  }

  /** The analysis, or if it is not ready, how far it has come. It then goes to the head of the queue. */
  async open(name: string): Promise<Study | Progress> {
    this.#wanted = name;
    const entry = this.#entries.get(name);
    if (!entry) return { state: "waiting" };
    if (!("length" in entry.status)) return entry.status;
    if (this.#latest?.entry !== entry) this.#latest = { entry, study: load(entry.order.out) };
    return this.#latest.study;
  }

  async #work(): Promise<void> {
    const waiting = [this.#entries.get(this.#wanted), ...this.#entries.values()];
    const entry = this.#isWorking ? undefined : waiting.find((each) => each?.status.state === "waiting");
    if (!entry) return;
    this.#isWorking = true;
    const onProgress = (fraction: number) => {
      entry.status = { state: "working", fraction };
    };
    onProgress(0);
    entry.status = await this.#jobs.run("writeStudy", entry.order, onProgress).catch(failure);
    this.#isWorking = false;
    return this.#work();
  }
}

async function load(path: string): Promise<Study> {
  const study: Study = deserialize(await concerning(path, () => readFile(path)));
  // The segmenter remembers what it works out for an analysis, so one idle choice makes the editor's first quick.
  setTimeout(() => chooseStories(study.analysis), OPENING_MS);
  return study;
}
