import { kernelMaker, type Random } from "@storyseam/core";
import { KERNEL_BASE64 } from "../../generated/kernel.ts";
import { CELLS, type Layer, type Layers, layOut, OUTPUTS, WIDTH } from "./layers.ts";

/** The most rows in one pass. Longer sequences go in pieces, so that memory stays bounded. */
export const MOST_ROWS = 2048;

const createKernel = kernelMaker<
  | "multiplyAdd"
  | "fillRows"
  | "addColumnSums"
  | "multiplyEach"
  | "addRectified"
  | "rectifiedGradient"
  | "remember"
  | "rememberGradient"
>(KERNEL_BASE64);

const DROPPED_SHARE = 0.12;
/** Each pass takes its dropout from a random place among this many spare factors. */
const MASK_PLACES = 1 << 16;

/** Runs a network over rows, and back for the gradient. It is built once, and reuses its memory. */
export class Passes {
  readonly layers: Layers;
  /** Those of the network to run. Inputs are taken as they are, in steps. */
  readonly parameters: Float32Array;
  /** `backward` adds to it. */
  readonly gradient: Float32Array;
  readonly #kernel;
  readonly #blocks;
  readonly #random: Random | undefined;
  #rows = 0;
  #mask = 0;

  /** With `random`, it is for training, and drops values. */
  constructor(inputCount: number, random?: Random) {
    this.layers = layOut(inputCount);
    const { parameterCount, blocks } = this.layers;
    const perBlock = (width: number) => blocks.length * MOST_ROWS * width;
    const kernel = createKernel({
      parameters: parameterCount,
      gradient: parameterCount,
      inputs: MOST_ROWS * inputCount,
      entered: MOST_ROWS * WIDTH,
      states: perBlock(WIDTH),
      news: perBlock(2 * CELLS),
      memories: perBlock(CELLS),
      revisions: perBlock(WIDTH),
      state: MOST_ROWS * WIDTH,
      outputs: MOST_ROWS * OUTPUTS,
      ofState: MOST_ROWS * WIDTH,
      ofRevision: MOST_ROWS * WIDTH,
      ofMemories: MOST_ROWS * CELLS,
      ofNews: MOST_ROWS * 2 * CELLS,
      ofOutputs: MOST_ROWS * OUTPUTS,
      transposed: 2 * CELLS * WIDTH,
      masks: random ? MOST_ROWS * Math.max(inputCount, WIDTH) + MASK_PLACES : 0,
    });
    for (let at = 0; random && at < kernel.masks.length; at++)
      kernel.masks[at] = random() < DROPPED_SHARE ? 0 : 1 / (1 - DROPPED_SHARE);
    this.#blocks = blocks.map((layers, index) => {
      const own = (all: Float32Array) => all.subarray((index * all.length) / blocks.length);
      const { states, news, memories, revisions } = kernel;
      return {
        ...layers,
        state: own(states),
        news: own(news),
        memories: own(memories),
        revision: own(revisions),
      };
    });
    this.#kernel = kernel;
    this.#random = random;
    this.parameters = kernel.parameters;
    this.gradient = kernel.gradient;
  }

  /** Each row's log-odds. */
  forward(inputs: Int8Array): Float64Array {
    const kernel = this.#kernel;
    const { input, output } = this.layers;
    const { state, entered, outputs } = kernel;
    const rows = inputs.length / input.inputs;
    const size = rows * WIDTH;
    this.#rows = rows;
    kernel.inputs.set(inputs);
    this.#drop(kernel.inputs, inputs.length);
    this.#apply(input, kernel.inputs, entered);
    state.fill(0, 0, size);
    kernel.addRectified(state.byteOffset, entered.byteOffset, size);
    this.#drop(state, size);
    for (const block of this.#blocks) {
      block.state.set(state.subarray(0, size));
      this.#apply(block.note, state, block.news);
      kernel.remember(block.memories.byteOffset, block.news.byteOffset, rows, CELLS);
      this.#apply(block.own, state, block.revision);
      this.#addProduct(block.recall, block.memories, block.revision);
      kernel.addRectified(state.byteOffset, block.revision.byteOffset, size);
    }
    this.#apply(output, state, outputs);
    const margins = new Float64Array(rows);
    for (let row = 0; row < rows; row++) margins[row] = outputs[row * OUTPUTS];
    return margins;
  }

  /** Adds the parameters' gradient, given that of the last forward pass's log-odds. */
  backward(ofMargins: Float64Array): void {
    const kernel = this.#kernel;
    const { ofState, ofRevision, ofMemories, ofNews, ofOutputs } = kernel;
    const rows = this.#rows;
    const size = rows * WIDTH;
    for (let row = 0; row < rows; row++) ofOutputs[row * OUTPUTS] = ofMargins[row];
    ofState.fill(0, 0, size);
    this.#learn(this.layers.output, kernel.state, ofOutputs, ofState);
    for (const { note, own, recall, state, news, memories, revision } of this.#blocks.toReversed()) {
      kernel.rectifiedGradient(ofRevision.byteOffset, ofState.byteOffset, revision.byteOffset, size);
      ofMemories.fill(0, 0, rows * CELLS);
      this.#learn(recall, memories, ofRevision, ofMemories);
      this.#learn(own, state, ofRevision, ofState);
      const arrays = [ofNews, ofMemories, memories, news].map(({ byteOffset }) => byteOffset);
      kernel.rememberGradient(...arrays, rows, CELLS);
      this.#learn(note, state, ofNews, ofState);
    }
    if (this.#random) kernel.multiplyEach(ofState.byteOffset, this.#mask, size);
    kernel.rectifiedGradient(ofRevision.byteOffset, ofState.byteOffset, kernel.entered.byteOffset, size);
    this.#learn(this.layers.input, kernel.inputs, ofRevision);
  }

  #drop(values: Float32Array, count: number): void {
    if (!this.#random) return;
    this.#mask = this.#kernel.masks.byteOffset + 4 * Math.floor(this.#random() * MASK_PLACES);
    this.#kernel.multiplyEach(values.byteOffset, this.#mask, count);
  }

  #apply(layer: Layer, from: Float32Array, to: Float32Array): void {
    this.#kernel.fillRows(
      to.byteOffset,
      this.parameters.byteOffset + 4 * layer.bias,
      this.#rows,
      layer.outputs,
    );
    this.#addProduct(layer, from, to);
  }

  #addProduct({ inputs, outputs, matrix }: Layer, from: Float32Array, to: Float32Array): void {
    const weights = this.parameters.byteOffset + 4 * matrix;
    this.#kernel.multiplyAdd(to.byteOffset, from.byteOffset, weights, this.#rows, inputs, outputs, inputs, 1);
  }

  /** Adds to the layer's gradient, and to that of its inputs if they have one. */
  #learn(layer: Layer, from: Float32Array, ofOutputs: Float32Array, ofInputs?: Float32Array): void {
    const { inputs, outputs, matrix, bias } = layer;
    const { multiplyAdd, addColumnSums, transposed, parameters, gradient } = this.#kernel;
    const [rows, errors] = [this.#rows, ofOutputs.byteOffset];
    multiplyAdd(gradient.byteOffset + 4 * matrix, from.byteOffset, errors, inputs, rows, outputs, 1, inputs);
    addColumnSums(gradient.byteOffset + 4 * bias, errors, rows, outputs);
    if (!ofInputs) return;
    for (let input = 0; input < inputs; input++) {
      for (let output = 0; output < outputs; output++)
        transposed[output * inputs + input] = parameters[matrix + input * outputs + output];
    }
    multiplyAdd(ofInputs.byteOffset, errors, transposed.byteOffset, rows, outputs, inputs, outputs, 1);
  }
}
