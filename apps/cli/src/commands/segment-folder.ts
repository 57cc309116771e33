import { type BatchOptions, segmentFolder, shortList } from "@storyseam/archive";
import { counted, note, report, reporting } from "../terminal.ts";

export async function run(folder: string, options: BatchOptions): Promise<void> {
  const failed: string[] = [];
  let [recordingCount, storyCount] = [0, 0];
  for await (const outcome of segmentFolder(folder, { ...options, ...reporting })) {
    if ("error" in outcome) {
      report(outcome.error);
      failed.push(outcome.path);
      process.exitCode = 1;
    } else {
      recordingCount++;
      storyCount += outcome.storyCount;
    }
  }
  const written = `wrote ${counted(storyCount, "story")} of ${counted(recordingCount, "recording")} to ${options.out}`;
  note(failed.length > 0 ? `${written}; ${failed.length} failed: ${shortList(failed)}` : written);
}
