import { extname } from "node:path";
import {
  type BatchOptions,
  namesFolder,
  type ResultOptions,
  type SegmentOptions,
  segmentFolder,
} from "@storyseam/archive";
import { formatForExtension } from "@storyseam/formats";
import type { Command } from "commander";
import { Failures } from "../failures.ts";
import { longReporting } from "../progress.ts";
import { outputFile } from "../results.ts";
import { counted, note } from "../terminal.ts";

type Flags = SegmentOptions & ResultOptions & Pick<BatchOptions, "catalogue">;

export async function run(folder: string, flags: Flags, command: Command): Promise<void> {
  const options = await batchOptions(folder, flags, command);
  const failures = new Failures();
  let recordingCount = 0;
  let storyCount = 0;
  let skippedCount = 0;
  for await (const outcome of segmentFolder(folder, { ...options, ...longReporting })) {
    if ("error" in outcome) failures.add(outcome);
    else if (outcome.skipped) skippedCount++;
    else {
      recordingCount++;
      storyCount += outcome.storyCount;
    }
  }
  const summary = [
    recordingCount > 0 &&
      `wrote ${counted(storyCount, "story")} of ${counted(recordingCount, "recording")} to ${options.out}`,
    skippedCount > 0 && `skipped ${skippedCount} already done`,
    options.catalogue && `wrote ${options.catalogue}`,
    failures.summary(),
  ];
  note(summary.filter(Boolean).join("; "));
}

async function batchOptions(folder: string, flags: Flags, command: Command): Promise<BatchOptions> {
  const { transcript, catalogue = "" } = flags;
  const out = outputFile(flags.out);
  if (!out) command.error(`error: ${folder} is a folder, so pass --out with a folder for the results`);
  if (typeof transcript === "string")
    command.error(`error: ${folder} is a folder, and --transcript is for one file`);
  if (formatForExtension(out) && !(await namesFolder(out))) {
    command.error(
      `error: ${out} names a file, but each recording gets its own: pass a folder, and --catalogue for one list of all`,
    );
  }
  if (catalogue === "-" || !/^(\.csv|\.txt)?$/i.test(extname(catalogue))) {
    command.error(`error: ${catalogue}: the catalogue is a CSV file, so name it .csv`);
  }
  return { ...flags, transcript, out };
}
