import type { Transcript } from "@storyseam/core";
import type { ReadOptions } from "@storyseam/formats";
import { FileError } from "../files/file-error.ts";
import { type Input, openInput } from "../files/input.ts";
import type { Reporting } from "../reporting.ts";

/** A transcript and the file that it came from. */
export interface FoundTranscript {
  path: string;
  transcript: Transcript;
}

export async function readTranscriptInput(input: Input, options: ReadOptions): Promise<FoundTranscript> {
  const { parseTranscript } = await import("../files/text.ts");
  return { path: input.name, transcript: await parseTranscript(input, options) };
}

export async function readTranscriptFile(path: string, options: ReadOptions): Promise<FoundTranscript> {
  return readTranscriptInput(await openInput(path), options);
}

/** The transcript with the finest times. One that cannot be read is an error only if none can be. */
export async function finestTranscript(
  paths: readonly string[],
  options: ReadOptions & Reporting,
): Promise<FoundTranscript | undefined> {
  let finest: FoundTranscript | undefined;
  const failures: FileError[] = [];
  for (const path of paths) {
    try {
      const found = await readTranscriptFile(path, options);
      if (!finest || fineness(found.transcript) > fineness(finest.transcript)) finest = found;
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      failures.push(error);
    }
  }
  if (!finest && failures.length > 0) throw failures[0];
  for (const { message } of failures) options.onNote?.(`warning: passed over ${message}`);
  return finest;
}

/** How many words or cues have times of their own. Untimed text still beats a file in which nothing is said. */
function fineness(transcript: Transcript): number {
  if (transcript.kind === "untimed") return 0.5;
  return transcript.cues.reduce((count, { words }) => count + (words?.length ?? 1), 0);
}
