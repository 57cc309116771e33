import { randomUUID } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { deserialize } from "node:v8";
import { applyChange } from "../edits/changes.ts";
import { concerning } from "../files/file-error.ts";
import { failure } from "./failure.ts";
import type { Jobs } from "./jobs.ts";
import { recallStudy, recallSummary, studyKey } from "./kept-studies.ts";
import { storiesView } from "./marks.ts";
import type { Study, StudyOrder } from "./study.ts";
import type { Progress, Summary } from "./views.ts";

interface Entry {
  order: StudyOrder;
  status: Progress | Summary;
  /** An earlier run made the study, so it is in the cache and not in the scratch folder. */
  isRecalled: boolean;
}

/** By then the screen has asked for all that it needs to open. */
const OPENING_MS = 1000;
/** Leaves the thread free for requests, and the compiler time to optimise. */
const BETWEEN_REHEARSALS_MS = 60;
/** Numbers of stories, as shares of the model's own. */
const REHEARSED_SHARES = [1, 1.1, 0.9, 1.25, 0.75, 1.5, 0.5, 1.05, 0.95, 1];

/** The analysis of each recording, made one at a time and kept in a scratch folder and the cache. */
export class Studies {
  #jobs: Jobs;
  #scratch: string;
  #entries = new Map<string, Entry>();
  /** The recording that someone is waiting to see. */
  #wanted = "";
  #isWorking = false;
  #latest: { entry: Entry; study: Promise<Study | Progress> } | undefined;

  constructor(jobs: Jobs, scratch: string) {
    this.#jobs = jobs;
    this.#scratch = scratch;
  }

  /** Has a recording analysed, unless it has been under the same stamp, in this run or an earlier one. */
  async request(order: Omit<StudyOrder, "out" | "key">, stamp: string): Promise<void> {
    const { name } = order.files;
    const key = studyKey(order, stamp + this.#jobs.codeDigest);
    const isKnown = () => this.#entries.get(name)?.order.key === key;
    const summary = isKnown() || order.reading.cache === false ? undefined : await recallSummary(key);
    if (isKnown()) return;
    this.forget(name);
    this.#entries.set(name, {
      order: { ...order, key, out: join(this.#scratch, randomUUID()) },
      status: summary ?? { state: "waiting" },
      isRecalled: summary !== undefined,
    });
    if (!summary) void this.#work();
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
    if (this.#latest?.entry !== entry) this.#latest = { entry, study: this.#load(entry) };
    return this.#latest.study;
  }

  async #load(entry: Entry): Promise<Study | Progress> {
    const { key, out, files } = entry.order;
    const bytes = await (entry.isRecalled ? recallStudy(key) : concerning(out, () => readFile(out)));
    if (!bytes) {
      // The cache has dropped the study, though not its summary.
      if (this.#entries.get(files.name) === entry)
        this.#entries.set(files.name, { ...entry, status: { state: "waiting" }, isRecalled: false });
      void this.#work();
      return { state: "waiting" };
    }
    const study: Study = deserialize(bytes);
    // A count that this recording cannot be cut into only ends the rehearsal.
    this.#rehearse(entry, study).catch(() => {});
    return study;
  }

  /** The first few choices are several times slower, while code is compiled and titles and reasons are first found. */
  async #rehearse(entry: Entry, study: Study): Promise<void> {
    await pause(OPENING_MS);
    for (const share of REHEARSED_SHARES) {
      if (this.#latest?.entry !== entry) return;
      const count = Math.ceil(share * study.proposal.stories.length);
      const edits = applyChange(study.proposal, { kind: "count", count }, study);
      storiesView(study, { edits, revision: "", canUndo: false, canRedo: false });
      await pause(BETWEEN_REHEARSALS_MS);
    }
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
    entry.status = await this.#jobs
      .run("writeStudy", entry.order, onProgress)
      .catch((error) => failure(entry.order.folder, error));
    this.#isWorking = false;
    return this.#work();
  }
}
