import { type FeatureOptions, listFeatures } from "@storyseam/archive";
import { outputFile } from "../results.ts";
import { note, print, reporting } from "../terminal.ts";

export async function run(input: string, options: Partial<FeatureOptions>): Promise<void> {
  const out = outputFile(options.out);
  const named = (["arff", "textgrid"] as const).find((name) => out?.toLowerCase().endsWith(`.${name}`));
  const { format = named ?? "csv" } = options;
  await print(await listFeatures(input, { ...options, format, out, ...reporting }));
  if (out) note(`wrote ${out}`);
}
