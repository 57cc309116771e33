import { namesFolder, type Result, type ResultOptions } from "@storyseam/archive";
import { formatForExtension } from "@storyseam/formats";
import type { Command } from "commander";
import { counted, note, print } from "./terminal.ts";

/** The file that `--out` names. A dash means standard output, as leaving it out does. */
export function outputFile(out: string | undefined): string | undefined {
  return out === "-" ? undefined : out;
}

/** Where the stories go. It is a wrong call if their format is left open. */
export async function resultOptions(
  { format, ...given }: ResultOptions,
  command: Command,
): Promise<ResultOptions> {
  const out = outputFile(given.out);
  if (out && !format && !formatForExtension(out) && !(await namesFolder(out))) {
    command.error(
      `error: ${out}: the extension names no format; pass --format, or end a folder with a slash`,
    );
  }
  return { out };
}

/** Prints the stories, or says where they were written. */
export async function showResult({ segmentation, text, out }: Result): Promise<void> {
  if (out) note(`wrote ${counted(segmentation.stories.length, "story")} to ${out}`);
  else await print(text);
}
