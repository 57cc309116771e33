/** The chance that Student's t exceeds a value. A small chance keeps its significant digits. */
export function studentTail(t: number, degreesOfFreedom: number): number {
  const sum = degreesOfFreedom + t * t;
  const beyond = incompleteBeta(degreesOfFreedom / sum, (t * t) / sum, degreesOfFreedom / 2, 0.5) / 2;
  return t > 0 ? beyond : 1 - beyond;
}

const FRACTION_TERMS = 400;

/** The regularised I_x(a, b) by its continued fraction. `rest` is 1 − x, without its rounding. */
function incompleteBeta(x: number, rest: number, a: number, b: number): number {
  if (x === 0) return 0;
  if (x > (a + 1) / (a + b + 2) && rest < (b + 1) / (a + b + 2)) return 1 - incompleteBeta(rest, x, b, a);
  let fraction = 1;
  for (let term = FRACTION_TERMS; term > 0; term--) {
    const m = Math.floor(term / 2);
    const numerator = term % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m);
    fraction = 1 + (numerator * x) / ((a + term - 1) * (a + term)) / fraction;
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return Math.exp(a * Math.log(x) + b * Math.log(rest) - logBeta) / (a * fraction);
}

/** Stirling's series, after stepping up to where three terms of it are enough. */
function logGamma(x: number): number {
  if (x < 30) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}
