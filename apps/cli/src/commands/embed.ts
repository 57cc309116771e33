import { type EmbedOptions, embedChapters } from "@storyseam/archive";
import { reporting } from "../progress.ts";
import { counted, note } from "../terminal.ts";

export async function run(audio: string, options: EmbedOptions): Promise<void> {
  const chapters = await embedChapters(audio, { ...options, ...reporting });
  note(`wrote ${options.out} with ${counted(chapters.length, "chapter")}`);
}
