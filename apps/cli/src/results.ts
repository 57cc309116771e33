import { extname } from "node:path";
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

/** The format that was asked for, or else that the extension of `--out` names. The first is the default. */
export function chosenFormat<Format extends string>(
  formats: readonly Format[],
  { format, out = "" }: { format?: Format; out?: string },
  command: Command,
): Format {
  const extension = extname(out).slice(1).toLowerCase() || formats[0];
  return (
    format ??
    formats.find((name) => name === extension) ??
    command.error(`error: ${out}: the extension names none of ${formats.join(", ")}; pass --format`)
  );
}

/** Prints the stories, or says where they were written. */
export async function showResult({ segmentation, text, out }: Result): Promise<void> {
  if (out) note(`wrote ${counted(segmentation.stories.length, "story")} to ${out}`);
  else await print(text);
}
