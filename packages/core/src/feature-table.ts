/** Numbers about candidates: a row for each candidate, a named column for each feature. NaN is a missing value. */
export interface FeatureTable {
  rowCount: number;
  columns: Record<string, Float32Array>;
}
