import { type FeatureTable, StoryseamError } from "@storyseam/core";

/** What every learner accepts. */
export interface TrainingOptions {
  /** How much each row counts: finite and not negative. 1 by default. */
  weights?: ArrayLike<number>;
}

/** Throws unless there is one of `values` for each row. */
export function requireOnePerRow(values: ArrayLike<number>, rowCount: number, what: string): void {
  if (values.length !== rowCount) {
    throw new StoryseamError(`${what} has ${values.length} values for ${rowCount} rows`);
  }
}

/** Checks the labels and weights, and gives each row's weight. */
export function rowWeights(rowCount: number, labels: Uint8Array, { weights }: TrainingOptions): Float64Array {
  requireOnePerRow(labels, rowCount, "the label array");
  if (labels.some((label) => label > 1)) throw new StoryseamError("labels must be 0 or 1");
  if (!weights) return new Float64Array(rowCount).fill(1);
  requireOnePerRow(weights, rowCount, "the weight array");
  const checked = Float64Array.from(weights);
  if (!checked.every((weight) => weight >= 0 && weight < Infinity)) {
    throw new StoryseamError("weights must be finite and not negative");
  }
  return checked;
}

/** The weighted share of positives, with half a row added to each class so that its log-odds are finite. */
export function positiveRate(labels: Uint8Array, weights: Float64Array): number {
  let positive = 0.5;
  let total = 1;
  for (let row = 0; row < labels.length; row++) {
    positive += labels[row] * weights[row];
    total += weights[row];
  }
  return positive / total;
}

/** The named columns. One that the table lacks is all missing. */
export function columnsByName(table: FeatureTable, names: readonly string[]): Float32Array[] {
  let missing: Float32Array | undefined;
  return names.map((name) => {
    if (!Object.hasOwn(table.columns, name)) {
      missing ??= new Float32Array(table.rowCount).fill(Number.NaN);
      return missing;
    }
    requireOnePerRow(table.columns[name], table.rowCount, `the column "${name}"`);
    return table.columns[name];
  });
}

/** Checks the log-odds that a learner is to add to. */
export function checkedMargins(baseMargins: ArrayLike<number>, rowCount: number): Float64Array {
  requireOnePerRow(baseMargins, rowCount, "the base margin array");
  const margins = Float64Array.from(baseMargins);
  if (margins.some(Number.isNaN)) throw new StoryseamError("base margins must not be missing");
  return margins;
}
