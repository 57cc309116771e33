import type { Recording, Segmentation } from "@storyseam/core";
import { type Controls, chooseStories } from "./choose.ts";
import { type AnalyseOptions, analyse } from "./recipes.ts";

/** Splits a recording into stories: `analyse`, then `chooseStories`. */
export async function segment(
  recording: Recording,
  options: AnalyseOptions & Controls = {},
): Promise<Segmentation> {
  return chooseStories(await analyse(recording, options), options);
}
