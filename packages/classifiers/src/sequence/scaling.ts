import type { FeatureTable } from "@storyseam/core";
import { rounded } from "../rounding.ts";

/** How columns are brought to one scale: a value is measured from its column's centre, in spreads. */
export interface Scaling {
  columns: string[];
  centres: number[];
  spreads: number[];
}

/** Scaled values are kept as bytes, so that millions of rows fit in memory. */
export const STEPS_PER_SPREAD = 32;
const SAMPLED_ROWS = 20_000;

/** Takes medians and inner ranges, which outliers and missing values do not move. */
export function learnScaling(tables: readonly FeatureTable[]): Scaling {
  const columns = [...new Set(tables.flatMap((table) => Object.keys(table.columns)))];
  const step = Math.ceil(tables.reduce((count, { rowCount }) => count + rowCount, 1) / SAMPLED_ROWS);
  const scaling: Scaling = { columns, centres: [], spreads: [] };
  for (const name of columns) {
    const sample: number[] = [];
    for (const [index, table] of tables.entries()) {
      const values = table.columns[name] ?? [];
      for (let row = index % step; row < values.length; row += step)
        if (Number.isFinite(values[row])) sample.push(values[row]);
    }
    const ascending = Float32Array.from(sample).sort();
    const at = (share: number) => ascending[Math.floor(share * (ascending.length - 1))] ?? 0;
    scaling.centres.push(rounded(at(0.5)));
    scaling.spreads.push(rounded((at(0.9) - at(0.1)) / 2.5 || (at(0.995) - at(0.005)) / 3 || 1));
  }
  return scaling;
}

/** A row's length in `scaled`'s result. The kernel works in eights. */
export function rowWidth({ columns }: Pick<Scaling, "columns">): number {
  return 8 * Math.max(1, Math.ceil(columns.length / 8));
}

/** The table in row order, squeezed to under four spreads either way. A missing value is at the centre. */
export function scaled(scaling: Scaling, table: FeatureTable): Int8Array {
  const width = rowWidth(scaling);
  const rows = new Int8Array(table.rowCount * width);
  for (const [column, name] of scaling.columns.entries()) {
    if (Object.hasOwn(table.columns, name))
      scaleColumn(
        rows.subarray(column),
        width,
        table.columns[name],
        scaling.centres[column],
        scaling.spreads[column],
      );
  }
  return rows;
}

function scaleColumn(
  into: Int8Array,
  width: number,
  values: Float32Array,
  centre: number,
  spread: number,
): void {
  for (let row = 0; row < values.length; row++) {
    const z = (values[row] - centre) / spread;
    into[row * width] = Math.round((STEPS_PER_SPREAD * z) / Math.sqrt(1 + (z * z) / 15));
  }
}
