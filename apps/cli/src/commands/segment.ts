import { isFolder, type ResultOptions, type SegmentOptions, segmentFile } from "@storyseam/archive";
import type { Command } from "commander";
import { outputFile, resultOptions, showResult } from "../results.ts";
import { reporting } from "../terminal.ts";

const FOLDER_FLAGS = ["catalogue", "queue"];

export async function run(
  input: string,
  options: SegmentOptions & ResultOptions,
  command: Command,
): Promise<void> {
  const { transcript } = options;
  if (await isFolder(input)) {
    const out = outputFile(options.out);
    if (!out) command.error(`error: ${input} is a folder, so pass --out with a folder for the results`);
    if (typeof transcript === "string")
      command.error(`error: ${input} is a folder, and --transcript is for one file`);
    return (await import("./segment-folder.ts")).run(input, { ...options, transcript, out });
  }
  const stray = FOLDER_FLAGS.find((flag) => flag in options);
  if (stray) command.error(`error: ${input} is not a folder, and --${stray} is for one`);
  if (input === "-" && transcript === "-") command.error("error: only one file can come from standard input");
  await showResult(
    await segmentFile(input, { ...options, ...(await resultOptions(options, command)), ...reporting }),
  );
}
