/** Settings of the decoder. */
export const DECODER: Record<string, number> = {
  shape: 0.8,
  edge: 0.3,
  conc: 2,
  pk: 0.2,
  mid: 0.2,
  own: 0.15,
  price: 0.5,
  floor: 0.2,
};
/** Settings of training. */
export const TRAINING: Record<string, number> = {
  pull: 3,
  near: 0.3,
  support: 12,
  l2: 30,
  reach: 25,
  aug: 0.5,
};
/** Settings of boosting. */
export const TREES: { wording: object; delivery: object } = { wording: {}, delivery: {} };
