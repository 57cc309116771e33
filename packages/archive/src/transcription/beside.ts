import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { CacheOptions } from "../cache/frames.ts";
import { FileError } from "../files/file-error.ts";
import { type FoundTranscript, readTranscriptFile } from "../recordings/transcripts.ts";
import type { TranscriptionOptions } from "./server.ts";

/** Where a recording's transcript may be saved. The second is for when the first is taken, as by a download's notes. */
export function transcriptPaths(name: string, audio: string): string[] {
  return [join(dirname(audio), `${basename(name)}.json`), `${audio}.json`];
}

/** The transcript that was saved beside some audio, which is first made if there is none. */
export async function transcriptBeside(
  name: string,
  audio: string,
  options: TranscriptionOptions & CacheOptions,
): Promise<FoundTranscript> {
  const paths = transcriptPaths(name, audio);
  // Another worker may have saved one since the folder was listed.
  for (const path of paths) {
    const found = await readTranscriptFile(path, {}).catch(() => undefined);
    if (found?.transcript.kind === "timed") return found;
  }
  const path = paths.find((each) => !existsSync(each));
  if (!path) throw new FileError(paths[1], "the transcript needs this name, and another file has it");
  await (await import("./transcribe.ts")).transcribeTo(path, audio, options);
  return readTranscriptFile(path, {});
}
