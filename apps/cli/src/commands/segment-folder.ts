import { type BatchOptions, segmentFolder, shortList } from "@storyseam/archive";
import { counted, longReporting, note, report } from "../terminal.ts";

export async function run(folder: string, options: BatchOptions): Promise<void> {
  const failed: string[] = [];
  let [recordingCount, storyCount, skippedCount] = [0, 0, 0];
  for await (const outcome of segmentFolder(folder, { ...options, ...longReporting })) {
    if ("error" in outcome) {
      report(outcome.error);
      failed.push(outcome.path);
      process.exitCode = 1;
    } else if (outcome.skipped) {
      skippedCount++;
    } else {
      recordingCount++;
      storyCount += outcome.storyCount;
    }
  }
  const summary = [
    `wrote ${counted(storyCount, "story")} of ${counted(recordingCount, "recording")} to ${options.out}`,
    skippedCount > 0 && `skipped ${skippedCount} already done`,
    options.catalogue && `wrote ${options.catalogue}`,
    failed.length > 0 && `${failed.length} failed: ${shortList(failed.sort())}`,
  ];
  note(summary.filter(Boolean).join("; "));
}
