import type { CacheOptions } from "../cache/frames.ts";
import { asFileError, FileError } from "../files/file-error.ts";
import { isFolder } from "../files/input.ts";
import { findUsableRecordings } from "../recordings/pairing.ts";
import { openPaired, openRecording } from "../recordings/read.ts";
import { forStep } from "../reporting.ts";
import { serverOf, type TranscriptionOptions } from "./server.ts";

/** What became of one audio file: the path of its timed transcript, old or new, or a failure. */
export type Transcribed = { path: string; transcript: string } | { path: string; error: Error };

/** Transcribes an audio file, or each in a folder, unless it has a timed transcript. One failure does not stop the rest. */
export async function* transcribeRecordings(
  input: string,
  options: TranscriptionOptions & CacheOptions & { transcribe: string },
): AsyncIterable<Transcribed> {
  serverOf(options);
  if (!(await isFolder(input))) {
    const { audio, text } = await openRecording(input, options);
    if (!audio || !text) throw new FileError(input, "this is not audio");
    return yield { path: input, transcript: text.path };
  }
  const recordings = await findUsableRecordings(input, { ...options, transcript: false });
  for (const [at, files] of recordings.entries()) {
    const path = files.audio ?? files.name;
    yield await openPaired(files, forStep(options, at, recordings.length)).then(
      ({ text }) => ({ path, transcript: text?.path ?? "" }),
      (cause) => ({ path, error: asFileError(path, cause) }),
    );
  }
}
