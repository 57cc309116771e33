import { StoryseamError } from "@storyseam/core";
import * as v from "valibot";
import { paperModelSchemas } from "../papers/model.ts";
import type { Model } from "../recipes.ts";
import { pack, unpack } from "./packing.ts";
import { partSchema } from "./schema.ts";

const FORMAT = "storyseam-model";
const VERSION = 1;

const modelSchema = v.variant("recipe", [
  v.object({ recipe: v.literal("default"), parts: v.array(partSchema) }),
  ...paperModelSchemas,
]);

/** The text of a model file: JSON, with its long arrays in base64. */
export function writeModel(model: Model): string {
  return `${pack({ format: FORMAT, version: VERSION, ...model })}\n`;
}

/** Reads and checks the text of a model file. */
export function readModel(text: string): Model {
  let value: unknown;
  try {
    value = unpack(text);
  } catch (cause) {
    throw new StoryseamError("not a storyseam model, or one that is damaged or cut short", { cause });
  }
  if (!v.is(v.object({ format: v.literal(FORMAT), version: v.number() }), value)) {
    throw new StoryseamError("not a storyseam model");
  }
  if (value.version !== VERSION) {
    throw new StoryseamError(
      `a model of format version ${value.version}, and this storyseam reads only version ${VERSION}`,
    );
  }
  const result = v.safeParse(modelSchema, value, { abortEarly: true });
  if (result.success) return result.output as Model;
  const [issue] = result.issues;
  throw new StoryseamError(`the model is damaged at ${v.getDotPath(issue)}: ${issue.message.slice(0, 120)}`);
}
