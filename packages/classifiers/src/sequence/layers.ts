/** Numbers that describe a row inside the network. */
export const WIDTH = 32;
/** Running means in each block, half of them forwards. */
export const CELLS = 32;
/** The kernel's narrowest matrix. Only the first output is used. */
export const OUTPUTS = 8;
const BLOCK_COUNT = 3;

/** An affine map, whose matrix (a row for each input) and bias lie at these places among a network's parameters. */
export interface Layer {
  inputs: number;
  outputs: number;
  matrix: number;
  bias: number;
}

/** Each block notes what is new at a row, and then revises the row by itself and by what is remembered there. */
export interface Layers {
  input: Layer;
  blocks: { note: Layer; own: Layer; recall: Layer }[];
  output: Layer;
  all: Layer[];
  parameterCount: number;
}

export function layOut(inputCount: number): Layers {
  const all: Layer[] = [];
  let parameterCount = 0;
  const layer = (inputs: number, outputs: number) => {
    all.push({ inputs, outputs, matrix: parameterCount, bias: parameterCount + inputs * outputs });
    parameterCount += (inputs + 1) * outputs;
    return all[all.length - 1];
  };
  const input = layer(inputCount, WIDTH);
  const blocks = Array.from({ length: BLOCK_COUNT }, () => ({
    note: layer(WIDTH, 2 * CELLS),
    own: layer(WIDTH, WIDTH),
    recall: layer(CELLS, WIDTH),
  }));
  const output = layer(WIDTH, OUTPUTS);
  return { input, blocks, output, all, parameterCount };
}
