import { type Model, readModel } from "@storyseam/segmenter";
import { concerning } from "../files/file-error.ts";
import { openInput, readWhole } from "../files/input.ts";

/** The file that the name of a model stands for. `bundled` stands for none, so a file of that name is `./bundled`. */
export function modelFile(name: string | undefined): string | undefined {
  return name === "bundled" ? undefined : name;
}

/** Reads and validates a model file. Without one there is no model, and the segmenter uses its own. */
export async function loadModel(name: string | undefined): Promise<Model | undefined> {
  const path = modelFile(name);
  if (path === undefined) return undefined;
  const bytes = await readWhole(await openInput(path));
  return concerning(path, () => readModel(new TextDecoder().decode(bytes)));
}
