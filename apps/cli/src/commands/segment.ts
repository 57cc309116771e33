import { isFolder, type ResultOptions, type SegmentOptions, segmentFile } from "@storyseam/archive";
import type { Command } from "commander";
import { reporting } from "../progress.ts";
import { resultOptions, showResult } from "../results.ts";

const FOLDER_FLAGS = ["catalogue", "queue"];

export async function run(
  input: string,
  options: SegmentOptions & ResultOptions,
  command: Command,
): Promise<void> {
  if (await isFolder(input)) return (await import("./segment-folder.ts")).run(input, options, command);
  const stray = FOLDER_FLAGS.find((flag) => flag in options);
  if (stray) command.error(`error: ${input} is not a folder, and --${stray} is for one`);
  if (input === "-" && options.transcript === "-")
    command.error("error: only one file can come from standard input");
  const destination = await resultOptions(options, command);
  await showResult(await segmentFile(input, { ...options, ...destination, ...reporting }));
}
