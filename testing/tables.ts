/** A table for a learner, with the label of each row. */
export interface LabelledTable {
  table: { rowCount: number; columns: Record<string, Float32Array> };
  labels: Uint8Array;
}

/** What kind of table to make. */
export interface TableShape {
  rowCount: number;
  /** At least 6. The first six decide the label, and the next six help a little. */
  columnCount: number;
  /** The share of values that are hidden after the labels are drawn. */
  missingShare?: number;
  /** Added to each row's log-odds. At 0 the labels are about even. */
  bias?: number;
}

/**
 * Noisy labels from a step, a product, a wave and some slopes. Most columns are normal; every fifth holds a few
 * whole numbers, so that there are ties.
 */
export function syntheticTable(shape: TableShape, random: () => number): LabelledTable {
  const { rowCount, columnCount, missingShare = 0, bias = 0 } = shape;
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const values = Array.from({ length: columnCount }, (_, column) =>
    new Float32Array(rowCount).map(() => (column % 5 === 4 ? Math.round(normal()) : normal())),
  );
  const labels = new Uint8Array(rowCount).map((_, row) => {
    const [a, b, c, d, e, f, ...weak] = values.slice(0, 12).map((column) => column[row]);
    const slopes = e + 0.3 * weak.reduce((sum, value) => sum + value, 0);
    const margin = bias + 2 * Math.sign(a) + 2 * b * c + 2 * Math.sin(2 * d) + f * f - 1 + slopes;
    return Number(random() < 1 / (1 + Math.exp(-margin)));
  });
  const columns = values.map((column, at) => [
    `x${at}`,
    column.map((value) => (random() < missingShare ? Number.NaN : value)),
  ]);
  return { table: { rowCount, columns: Object.fromEntries(columns) }, labels };
}

/** The share of rows whose likelier label is the true one. */
export function accuracy(probabilities: Float64Array, labels: Uint8Array): number {
  return labels.filter((label, row) => label === Number(probabilities[row] > 0.5)).length / labels.length;
}

/** A table of the given columns, which are of one length. */
export function tableOf(columns: Record<string, number[]>): LabelledTable["table"] {
  const entries = Object.entries(columns).map(([name, values]) => [name, new Float32Array(values)] as const);
  return { rowCount: entries[0]?.[1].length ?? 0, columns: Object.fromEntries(entries) };
}
