import { leftShare, type Tree } from "../tree.ts";

/** Each row's output. A row that lacks a tested value goes both ways, and gets a mix of the leaves it reaches. */
export function mixLeaves(tree: Tree, columns: Float32Array[], rowCount: number): Float64Array {
  const { left, column, value } = tree;
  const shares = new Float64Array(left.length);
  const pending: number[] = [];
  return new Float64Array(rowCount).map((_, row) => {
    let sum = 0;
    shares[0] = 1;
    for (let node: number | undefined = 0; node !== undefined; node = pending.pop()) {
      const child = left[node];
      if (child === 0) {
        sum += shares[node] * value[node];
        continue;
      }
      const share = leftShare(tree, node, columns[column[node]][row]);
      shares[child] = shares[node] * share;
      shares[child + 1] = shares[node] * (1 - share);
      if (share > 0) pending.push(child);
      if (share < 1) pending.push(child + 1);
    }
    // The shares can add up to a hair over 1.
    return Math.min(1, sum);
  });
}
