import { sigmoid } from "../log-odds.ts";

/** Something that happened at one of a run of rows, it is not known which. Two events' runs do not overlap. */
export interface SequenceEvent {
  first: number;
  /** For each row of the run, how well it fits what is known of the event's place. Only their ratios count. */
  likelihoods: number[];
}

/** What is known of a run of rows: where events are, and where none is. */
export interface EventLabels {
  events: SequenceEvent[];
  /** 1 for each row that is known to hold no event but those listed, and for the events' own; otherwise 0. */
  known: Uint8Array;
}

/** For each row, the probability that a listed event is there, given every row's log-odds. */
export function eventShares(events: readonly SequenceEvent[], margins: ArrayLike<number>): Float64Array {
  const shares = new Float64Array(margins.length);
  for (const { first, likelihoods } of events) {
    const scores = likelihoods.map((likelihood, at) => Math.log(likelihood) + margins[first + at]);
    const best = scores.reduce((most, score) => Math.max(most, score));
    const total = scores.reduce((sum, score) => sum + Math.exp(score - best), 0);
    for (const [at, score] of scores.entries()) shares[first + at] = Math.exp(score - best) / total;
  }
  return shares;
}

/** The gradient of the labels' negative log-likelihood, summed over where each event may be. */
export function eventGradient({ events, known }: EventLabels, margins: Float64Array): Float64Array {
  const gradient = eventShares(events, margins);
  for (let row = 0; row < margins.length; row++)
    gradient[row] = known[row] * (sigmoid(margins[row]) - gradient[row]);
  return gradient;
}
