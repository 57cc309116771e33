// Matrices are floats in row order. Column counts are multiples of 8, and rows are worked in fours.

/** Adds A × B to C. A's steps, in floats, let it be read transposed. */
export function multiplyAdd(
  c: usize,
  a: usize,
  b: usize,
  rows: usize,
  inner: usize,
  columns: usize,
  rowStep: usize,
  innerStep: usize,
): void {
  const width = columns << 2;
  for (let row: usize = 0; row < rows; row += 4) {
    for (let column: usize = 0; column < width; column += 32) {
      addTile(
        c + row * width + column,
        a + 4 * row * rowStep,
        b + column,
        inner,
        width,
        rowStep << 2,
        innerStep << 2,
      );
    }
  }
}

/** Four rows by eight columns of the product, whose sums stay in registers. Steps are in bytes. */
function addTile(
  c: usize,
  a: usize,
  b: usize,
  inner: usize,
  width: usize,
  rowStep: usize,
  innerStep: usize,
): void {
  let left0 = v128.load(c);
  let right0 = v128.load(c, 16);
  let left1 = v128.load(c + width);
  let right1 = v128.load(c + width, 16);
  let left2 = v128.load(c + 2 * width);
  let right2 = v128.load(c + 2 * width, 16);
  let left3 = v128.load(c + 3 * width);
  let right3 = v128.load(c + 3 * width, 16);
  for (const end = b + inner * width; b < end; b += width, a += innerStep) {
    const left = v128.load(b);
    const right = v128.load(b, 16);
    const factor0 = v128.load32_splat(a);
    left0 = f32x4.add(left0, f32x4.mul(factor0, left));
    right0 = f32x4.add(right0, f32x4.mul(factor0, right));
    const factor1 = v128.load32_splat(a + rowStep);
    left1 = f32x4.add(left1, f32x4.mul(factor1, left));
    right1 = f32x4.add(right1, f32x4.mul(factor1, right));
    const factor2 = v128.load32_splat(a + 2 * rowStep);
    left2 = f32x4.add(left2, f32x4.mul(factor2, left));
    right2 = f32x4.add(right2, f32x4.mul(factor2, right));
    const factor3 = v128.load32_splat(a + 3 * rowStep);
    left3 = f32x4.add(left3, f32x4.mul(factor3, left));
    right3 = f32x4.add(right3, f32x4.mul(factor3, right));
  }
  v128.store(c, left0);
  v128.store(c, right0, 16);
  v128.store(c + width, left1);
  v128.store(c + width, right1, 16);
  v128.store(c + 2 * width, left2);
  v128.store(c + 2 * width, right2, 16);
  v128.store(c + 3 * width, left3);
  v128.store(c + 3 * width, right3, 16);
}

/** Copies one row into each row of a matrix. */
export function fillRows(matrix: usize, row: usize, rows: usize, columns: usize): void {
  const width = columns << 2;
  for (const end = matrix + rows * width; matrix < end; matrix += width) {
    for (let at: usize = 0; at < width; at += 16) v128.store(matrix + at, v128.load(row + at));
  }
}

/** Adds each row of a matrix to one row. */
export function addColumnSums(sums: usize, matrix: usize, rows: usize, columns: usize): void {
  const width = columns << 2;
  for (const end = matrix + rows * width; matrix < end; matrix += width) {
    for (let at: usize = 0; at < width; at += 16) {
      v128.store(sums + at, f32x4.add(v128.load(sums + at), v128.load(matrix + at)));
    }
  }
}
