import { classifierSchema } from "@storyseam/classifiers";
import { StoryseamError } from "@storyseam/core";
import * as v from "valibot";
import { GENRES, type Model } from "./model.ts";
import { pack, unpack } from "./packing.ts";

const FORMAT = "storyseam-model";
const VERSION = 1;

const finite = v.pipe(v.number(), v.finite());
const trees = v.pipe(
  classifierSchema,
  v.check((classifier) => classifier.kind === "boosting", "expected boosted trees"),
);
const hashes = v.pipe(
  v.instance(Int32Array),
  v.check((values) => values.every((value, at) => at === 0 || values[at - 1] < value), "hashes must ascend"),
);
const hashWeights = v.pipe(
  v.object({ hashes, weights: v.instance(Int8Array), scale: finite, bias: finite }),
  v.check((model) => model.hashes.length === model.weights.length, "expected a weight for each hash"),
);
const lexicon = v.pipe(
  v.object({ hashes, rarities: v.instance(Uint8Array), vectors: v.instance(Int8Array) }),
  v.check(
    ({ hashes: { length }, rarities, vectors }) =>
      rarities.length === length && vectors.length % Math.max(length, 1) === 0,
    "expected a rarity and a vector for each term",
  ),
);
const part = v.variant("kind", [
  v.object({ kind: v.picklist(["delivery", "general"]), name: v.literal("all"), trees }),
  v.object({
    kind: v.literal("language"),
    name: v.string(),
    lexicon,
    phrases: v.optional(hashWeights),
    experts: v.array(
      v.object({ name: v.string(), genre: v.optional(v.picklist(GENRES)), profile: hashWeights }),
    ),
  }),
  v.object({
    kind: v.literal("expert"),
    name: v.string(),
    phrases: hashWeights,
    trees,
    slack: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    blend: v.optional(v.object({ wording: finite, delivery: finite, bias: finite })),
  }),
]);
const modelSchema = v.variant("recipe", [v.object({ recipe: v.literal("default"), parts: v.array(part) })]);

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
    throw new StoryseamError(`a model of format version ${value.version}, which needs a newer storyseam`);
  }
  const result = v.safeParse(modelSchema, value, { abortEarly: true });
  if (result.success) return result.output as Model;
  const [issue] = result.issues;
  throw new StoryseamError(`the model is damaged at ${v.getDotPath(issue)}: ${issue.message.slice(0, 120)}`);
}
