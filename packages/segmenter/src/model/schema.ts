import type { ToneStatistics } from "@storyseam/audio";
import { classifierSchema, sequenceNetworkSchema } from "@storyseam/classifiers";
import * as v from "valibot";
import { GENRES, type Part } from "./model.ts";

const finite = v.pipe(v.number(), v.finite());
export const positive: v.GenericSchema<number> = v.pipe(finite, v.gtValue(0));
export const toneStatisticsSchema: v.GenericSchema<ToneStatistics> = v.pipe(
  v.array(v.nullable(v.object({ mean: finite, deviation: positive }))),
  v.length(4),
);
const plainJudge = { classifier: classifierSchema, bias: finite };
const judge = { ...plainJudge, network: v.optional(sequenceNetworkSchema) };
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
const phrasebook = v.object({ edges: hashWeights, early: hashWeights, late: hashWeights });
const lexicon = v.pipe(
  v.object({ hashes, rarities: v.instance(Uint8Array), vectors: v.instance(Int8Array) }),
  v.check(
    ({ hashes: { length }, rarities, vectors }) =>
      rarities.length === length && vectors.length % Math.max(length, 1) === 0,
    "expected a rarity and a vector for each term",
  ),
);

/** Checks one part of a model of the default recipe. */
export const partSchema = v.variant("kind", [
  v.object({
    kind: v.literal("delivery"),
    name: v.literal("all"),
    classifier: classifierSchema,
    tones: v.optional(toneStatisticsSchema),
  }),
  v.object({ kind: v.literal("general"), name: v.literal("all"), ...judge }),
  v.object({
    kind: v.literal("adaptation"),
    name: v.string(),
    input: v.picklist(["wording", "delivery"]),
    phrases: hashWeights,
    trees,
    countFactor: positive,
    storySeconds: positive,
  }),
  v.object({
    kind: v.literal("language"),
    name: v.string(),
    lexicon,
    phrases: v.optional(phrasebook),
    experts: v.array(
      v.object({
        name: v.string(),
        genre: v.optional(v.picklist(GENRES)),
        profile: hashWeights,
        leastLikeness: finite,
      }),
    ),
  }),
  v.object({
    kind: v.literal("expert"),
    name: v.string(),
    phrases: phrasebook,
    ...judge,
    storiesInHour: v.optional(positive),
    heard: v.optional(v.object(plainJudge)),
  }),
]) as v.GenericSchema<Part>;
