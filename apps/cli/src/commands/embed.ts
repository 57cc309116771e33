import { type EmbedOptions, embedChapters } from "@storyseam/archive";
import type { Command } from "commander";
import { counted, note, reporting } from "../terminal.ts";

export async function run(audio: string, options: EmbedOptions, command: Command): Promise<void> {
  if (options.out === "-") command.error("error: the copy must go to a file, not to standard output");
  const chapters = await embedChapters(audio, { ...options, ...reporting });
  note(`wrote ${options.out} with ${counted(chapters.length, "chapter")}`);
}
