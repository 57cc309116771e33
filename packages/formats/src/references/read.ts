import type { Reference, Segmentation } from "@storyseam/core";
import { recognise, wrongKind } from "../recognise.ts";
import type { ReadOptions } from "../syntax/decode.ts";
import { referenceOfJson, segmentationOfJson } from "./own-json.ts";

/** Reads known boundaries. */
export function readReference(bytes: Uint8Array, options: ReadOptions = {}): Reference {
  const source = recognise(bytes, options);
  if (source.format !== "reference") throw wrongKind(source, "a reference");
  return referenceOfJson(source.json);
}

/** Reads and validates a `.stories.json` result. Fields that it does not know are kept. */
export function readSegmentation(bytes: Uint8Array): Segmentation {
  const source = recognise(bytes);
  if (source.format !== "stories") throw wrongKind(source, "a storyseam result");
  return segmentationOfJson(source.json);
}
