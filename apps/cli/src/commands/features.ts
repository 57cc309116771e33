import { type FeatureOptions, listFeatures } from "@storyseam/archive";
import type { Command } from "commander";
import { reporting } from "../progress.ts";
import { chosenFormat, outputFile } from "../results.ts";
import { note, print } from "../terminal.ts";

export async function run(input: string, options: Partial<FeatureOptions>, command: Command): Promise<void> {
  const out = outputFile(options.out);
  const format = chosenFormat(["csv", "arff", "textgrid"], options, command);
  await print(await listFeatures(input, { ...options, format, out, ...reporting }));
  if (out) note(`wrote ${out}`);
}
