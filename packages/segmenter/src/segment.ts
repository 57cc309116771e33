import type { Recording, Segmentation } from "@storyseam/core";
import { type AnalyseOptions, analyse } from "./analyse.ts";
import { type Controls, chooseStories } from "./choose.ts";

/** Splits a recording into stories: `analyse`, then `chooseStories`. */
export async function segment(
  recording: Recording,
  options: AnalyseOptions & Controls = {},
): Promise<Segmentation> {
  return chooseStories(await analyse(recording, options), options);
}
