import type { RecordingFiles } from "../recordings/pairing.ts";

/** Subfolders of a corpus that nothing is trained on. */
export const HELD_OUT_FOLDERS: string[] = ["dev", "test", "benchmark", "unlabelled"];

/** Every file of some recordings, none of which an output may replace. */
export function pathsOf(recordings: readonly RecordingFiles[]): string[] {
  return recordings.flatMap(({ audio = [], transcripts, references }) =>
    transcripts.concat(audio, references),
  );
}
