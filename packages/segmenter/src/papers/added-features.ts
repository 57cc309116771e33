import { type FeatureTable, type Recording, StoryseamError } from "@storyseam/core";

/**
 * A program's own features, by name. Each is given a recording and the time at which each candidate's story would
 * begin, and returns a number for each candidate, or NaN where it has none.
 */
export type AddedFeatures = Record<string, (recording: Recording, places: Float64Array) => ArrayLike<number>>;

type Columns = FeatureTable["columns"];

export function measureAdded(
  { audio, transcript }: Recording,
  places: Float64Array,
  features: AddedFeatures = {},
): Columns {
  const columns = Object.entries(features).map(([name, measure]) => {
    // A new object, so that a labelled recording's reference stays out of sight.
    const values = Float32Array.from(measure({ audio, transcript }, places.slice()));
    if (values.length === places.length) return [name, values];
    throw new StoryseamError(
      `the feature ${name} gave ${values.length} values for ${places.length} candidates`,
    );
  });
  return Object.fromEntries(columns);
}

export function withAdded(own: Columns, added: Columns): Columns {
  const taken = Object.keys(added).find((name) => Object.hasOwn(own, name));
  if (taken) throw new StoryseamError(`the recipe has a feature named ${taken} already`);
  return { ...own, ...added };
}
