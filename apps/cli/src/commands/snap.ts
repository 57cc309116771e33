import { type SnapOptions, snapStories } from "@storyseam/archive";
import type { Command } from "commander";
import { reporting } from "../progress.ts";
import { resultOptions, showResult } from "../results.ts";

export async function run(file: string, options: SnapOptions, command: Command): Promise<void> {
  const destination = await resultOptions(options, command);
  await showResult(await snapStories(file, { ...options, ...destination, ...reporting }));
}
