/** The training rows at a node. A row that lacked a tested value is there with a part of its weight. */
export interface Cases {
  rows: Int32Array;
  /** Beside `rows`. */
  weights: Float64Array;
  total: number;
  positive: number;
}

/** A node of a tree that is being grown or pruned, with the weight of its cases. */
export interface Node {
  total: number;
  positive: number;
  /** Of the subtree, once it has been pruned. */
  expectedErrors?: number;
  test?: { column: number; threshold: number; missingLeft: number; children: [Node, Node] };
}

/** The weight of the cases that a leaf here would get wrong. */
export function leafErrors({ total, positive }: Pick<Node, "total" | "positive">): number {
  return Math.max(0, Math.min(positive, total - positive));
}

/** Adds up the weights of the rows. */
export function weighCases(rows: Int32Array, weights: Float64Array, labels: Uint8Array): Cases {
  let total = 0;
  let positive = 0;
  for (let at = 0; at < rows.length; at++) {
    total += weights[at];
    positive += weights[at] * labels[rows[at]];
  }
  return { rows, weights, total, positive };
}

/** Applies a test. A case with no value goes both ways, in the proportion of the cases that have one. */
export function divideCases(
  { rows, weights }: Cases,
  values: Float32Array,
  threshold: number,
  labels: Uint8Array,
): { sides: Cases[]; missingLeft: number } {
  const counts = [rows.length, rows.length];
  const known = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (Number.isNaN(value)) continue;
    const side = Number(value > threshold);
    known[side] += weights[at];
    counts[1 - side]--;
  }
  const shares = known.map((weight) => weight / (known[0] + known[1]));
  const sides = counts.map((count, side) => {
    const sideRows = new Int32Array(count);
    const sideWeights = new Float64Array(count);
    for (let at = 0, next = 0; next < count; at++) {
      const value = values[rows[at]];
      const missing = Number.isNaN(value);
      if (!missing && Number(value > threshold) !== side) continue;
      sideRows[next] = rows[at];
      sideWeights[next++] = missing ? weights[at] * shares[side] : weights[at];
    }
    return weighCases(sideRows, sideWeights, labels);
  });
  return { sides, missingLeft: shares[0] };
}
