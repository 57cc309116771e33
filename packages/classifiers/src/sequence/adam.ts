const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.995;
const WEIGHT_DECAY = 0.1;

/** Adam with decoupled weight decay (Loshchilov and Hutter 2019). */
export class Adam {
  readonly #means: Float32Array;
  readonly #squares: Float32Array;
  #stepCount = 0;

  constructor(parameterCount: number) {
    this.#means = new Float32Array(parameterCount);
    this.#squares = new Float32Array(parameterCount);
  }

  /** Moves the parameters, each by about `rate` times its own scale, and clears the gradient. */
  step(parameters: Float32Array, gradient: Float32Array, scales: Float32Array, rate: number): void {
    const [means, squares] = [this.#means, this.#squares];
    const count = ++this.#stepCount;
    const pace = (rate * Math.sqrt(1 - SECOND_DECAY ** count)) / (1 - FIRST_DECAY ** count);
    const kept = 1 - rate * WEIGHT_DECAY;
    for (let at = 0; at < parameters.length; at++) {
      const slope = gradient[at];
      // The tiny terms keep an unused parameter's moments from becoming subnormal, which is slow.
      means[at] = FIRST_DECAY * means[at] + (1 - FIRST_DECAY) * slope + 1e-25;
      squares[at] = SECOND_DECAY * squares[at] + (1 - SECOND_DECAY) * slope * slope + 1e-20;
      parameters[at] =
        kept * parameters[at] - (pace * scales[at] * means[at]) / (Math.sqrt(squares[at]) + 1e-6);
    }
    gradient.fill(0);
  }
}
