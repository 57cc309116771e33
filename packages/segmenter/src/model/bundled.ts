import { DIGEST, PARTS } from "../../models/index.js";
import type { DefaultModel, Part, PartSource } from "./model.ts";
import { unpack } from "./packing.ts";

/** Differs between any two builds of the bundled model that differ. */
export const BUNDLED_MODEL_DIGEST: string = DIGEST;

const loaded = new Map<string, Promise<Part>>();

function load(key: string): Promise<Part> {
  const part = loaded.get(key) ?? PARTS[key]().then((module) => unpack(module.default) as Part);
  loaded.set(key, part);
  return part;
}

/** The parts of the bundled model, each loaded when it is first asked for. */
export const bundledParts: PartSource = async <Kind extends Part["kind"]>(kind: Kind, name: string) => {
  const key = `${kind}-${name}`;
  return Object.hasOwn(PARTS, key) ? ((await load(key)) as Extract<Part, { kind: Kind }>) : undefined;
};

/** The whole bundled model, to save or to train on from. Segmenting loads only the parts that it needs. */
export async function bundledModel(): Promise<DefaultModel> {
  return { recipe: "default", parts: await Promise.all(Object.keys(PARTS).map(load)) };
}
