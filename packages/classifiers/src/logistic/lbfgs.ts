/** Gives a convex function's value at `point`, and writes its gradient and its Hessian's (positive) diagonal. */
export type Objective = (point: Float64Array, gradient: Float64Array, curvature: Float64Array) => number;

/** When to stop. */
export interface Convergence {
  /** Stop once two steps in a row each lower the value by less than this share of it. */
  tolerance: number;
  maxIterations: number;
}

interface Correction {
  step: Float64Array;
  gradientChange: Float64Array;
  /** The inner product of the two. */
  product: number;
}

const HISTORY = 6;
const MAX_BACKTRACKS = 30;
const SUFFICIENT_DECREASE = 1e-4;

/**
 * Moves `point` to the minimum by L-BFGS (Nocedal and Wright, algorithms 7.4 and 7.5). It starts each estimate of
 * the Hessian from the true diagonal, since common and rare features differ in curvature by orders of magnitude.
 */
export function minimise(objective: Objective, point: Float64Array, convergence: Convergence): void {
  const vector = () => new Float64Array(point.length);
  const [gradient, curvature, ascent] = [vector(), vector(), vector()];
  const history: Correction[] = [];
  let value = objective(point, gradient, curvature);
  let smallSteps = 0;

  for (let iteration = 0; iteration < convergence.maxIterations && smallSteps < 2; iteration++) {
    applyInverseHessian(ascent, gradient, curvature, history);
    const slope = dot(gradient, ascent);
    if (!(slope > 0)) return;

    const recycled = history.length === HISTORY ? history.shift() : undefined;
    const { step, gradientChange } = recycled ?? { step: vector(), gradientChange: vector() };
    step.set(point);
    gradientChange.set(gradient);
    const before = value;
    for (let length = 1, backtracks = 0; ; length /= 4, backtracks++) {
      addScaled(point, ascent, -length);
      value = objective(point, gradient, curvature);
      if (value <= before - SUFFICIENT_DECREASE * length * slope) break;
      point.set(step);
      if (backtracks === MAX_BACKTRACKS) return;
    }
    subtractFrom(step, point);
    subtractFrom(gradientChange, gradient);
    const product = dot(step, gradientChange);
    if (product > 0) history.push({ step, gradientChange, product });
    smallSteps = before - value <= convergence.tolerance * value ? smallSteps + 1 : 0;
  }
}

function applyInverseHessian(
  result: Float64Array,
  gradient: Float64Array,
  curvature: Float64Array,
  history: Correction[],
): void {
  result.set(gradient);
  const shares = new Float64Array(history.length);
  for (let at = history.length - 1; at >= 0; at--) {
    shares[at] = dot(history[at].step, result) / history[at].product;
    addScaled(result, history[at].gradientChange, -shares[at]);
  }
  const latest = history.at(-1);
  const scale = latest ? latest.product / inverseNorm(latest.gradientChange, curvature) : 1;
  for (let at = 0; at < result.length; at++) result[at] *= scale / curvature[at];
  history.forEach(({ step, gradientChange, product }, at) => {
    addScaled(result, step, shares[at] - dot(gradientChange, result) / product);
  });
}

function inverseNorm(vector: Float64Array, diagonal: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < vector.length; at++) sum += (vector[at] * vector[at]) / diagonal[at];
  return sum;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function addScaled(target: Float64Array, source: Float64Array, scale: number): void {
  for (let at = 0; at < target.length; at++) target[at] += scale * source[at];
}

/** Turns an old vector into its change. */
function subtractFrom(old: Float64Array, current: Float64Array): void {
  for (let at = 0; at < old.length; at++) old[at] = current[at] - old[at];
}
