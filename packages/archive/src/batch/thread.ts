// The entry of each thread of a batch. Results are written by the main thread, which alone hears of signals.
import type { MessagePort } from "node:worker_threads";
import type { Model } from "@storyseam/segmenter";
import { digestFile } from "../files/digest.ts";
import { asFileError, concerning, FileError } from "../files/file-error.ts";
import { loadModel } from "../learning/models.ts";
import { openPaired } from "../recordings/read.ts";
import { resultText } from "../results.ts";
import { findStories } from "../segment.ts";
import { inputsOf, type Job, type MachineOptions, pathOf } from "./job.ts";
import { fingerprintOf, type Made } from "./receipts.ts";

/** What a thread is handed. It posts the share done to the port. */
export interface Task {
  job: Job;
  machine: MachineOptions;
  progress: MessagePort;
}

/** An error loses its class between threads, so one that names its file is returned rather than thrown. */
export type Reply = { notes: string[] } & ({ made: Made } | { error: Error });

const PROGRESS_STEP = 0.05;

let loaded: { digest: string; model: Model | undefined } | undefined;

async function modelOf({ model: wanted }: Job): Promise<Model | undefined> {
  if (!wanted) return undefined;
  const { path, digest } = wanted;
  if (loaded?.digest !== digest) {
    const model = await loadModel(path);
    if ((await concerning(path, () => digestFile(path))) !== digest) {
      throw new FileError(path, "the model has changed since the batch began");
    }
    loaded = { digest, model };
  }
  return loaded.model;
}

export default async function makeResult({ job, machine, progress }: Task): Promise<Reply> {
  const notes: string[] = [];
  let posted = 0;
  const transcribe = job.settings.transcribes ? machine.transcribe : undefined;
  const onProgress = (fraction: number, task: string) => {
    // Beside transcribing, reading takes no time.
    if (fraction < posted + PROGRESS_STEP || (transcribe && task !== "Transcribing")) return;
    posted = fraction;
    progress.postMessage(fraction);
  };
  const options = {
    ...job.settings,
    ...machine,
    transcribe,
    onProgress,
    onNote: (note: string) => notes.push(note),
  };
  try {
    const model = await modelOf(job);
    // Taken before reading, so that a file that changes meanwhile is done again.
    const before = await fingerprintOf(job);
    const opened = await openPaired(job.files, options);
    const isTranscribed = opened.text && !inputsOf(job).includes(opened.text.path);
    const fingerprint = isTranscribed ? await fingerprintOf(job, opened.inputs) : before;
    const found = await findStories(opened, model, options);
    const text = await resultText(opened, found, job.settings.format);
    const stories = found.segmentation.stories.map(({ start, end, line, title, keywords }) => ({
      start,
      end,
      line,
      title,
      keywords,
    }));
    return { notes, made: { fingerprint, text, stories } };
  } catch (cause) {
    return { notes, error: asFileError(pathOf(job), cause as Error) };
  }
}
