import { type Model, readModel } from "@storyseam/segmenter";
import { concerning } from "../files/file-error.ts";
import { openInput, readWhole } from "../files/input.ts";

/** Reads and validates a model file. Without a path there is none, and the segmenter uses its own. */
export async function loadModel(path: string | undefined): Promise<Model | undefined> {
  if (path === undefined) return undefined;
  const bytes = await readWhole(await openInput(path));
  return concerning(path, () => readModel(new TextDecoder().decode(bytes)));
}
