/** Nodes from a recording's start (0) to its end (the last), and the stories between them. */
export interface Chain {
  /** Of a boundary at each node; 0 at the two ends. */
  logOdds: Float64Array;
  /** `stories[from][step]` scores the story from a node to the one `step + 1` on. The last scores all longer ones too. */
  stories: Float64Array[];
}

/** Sums are brought back to 1 when they stray this far from it. */
const GREATEST_SUM = 1e50;

/**
 * Forward-backward over all paths along a chain. The returned function gives each inner node's probability of being
 * on the path, with `tilt` added to every boundary's log-odds.
 *
 * Scores are measured from the best path to each node, so that they can be turned into weights once, and each
 * pass then needs no logarithm.
 */
export function pathProbabilities(chain: Chain): (tilt: number) => Float64Array {
  const { logOdds, stories } = chain;
  const last = stories.length;
  const best = bestScores(chain);
  const weights = stories.map((scores, from) => {
    const own = new Float64Array(scores.length);
    for (let step = 0; step < own.length; step++)
      own[step] = Math.exp(best[from] + logOdds[from] + scores[step] - best[from + step + 1]);
    return own;
  });
  const carries = best.map((score, node) => (node === 0 ? 0 : Math.exp(best[node - 1] - score)));
  const band = weights.reduce((most, { length }) => Math.max(most, length), 0) + 1;
  const rescale = (sums: Float64Array[], from: number, factor: number) => {
    for (const values of sums)
      for (let node = from; node < Math.min(from + band, values.length); node++) values[node] *= factor;
  };

  return (tilt) => {
    const boost = Math.exp(tilt);
    // The paths that reach each node, and among them those whose story is still running past its longest score.
    const [reached, overlong] = [new Float64Array(last + 1), new Float64Array(last + 1)];
    const factors = new Float64Array(last + 1).fill(1);
    reached[0] = 1;
    for (let from = 0; from < last; from++) {
      if (reached[from] > GREATEST_SUM || reached[from] < 1 / GREATEST_SUM) {
        factors[from] = 1 / reached[from];
        rescale([reached, overlong], from, factors[from]);
      }
      const own = weights[from];
      const leaving = reached[from] * boost;
      for (let step = 0; step < own.length - 1; step++) reached[from + step + 1] += leaving * own[step];
      overlong[from + own.length] += leaving * own[own.length - 1];
      overlong[from + 1] += overlong[from] * carries[from + 1];
      reached[from + 1] += overlong[from + 1];
    }

    // The same sums differentiated backwards: how much the whole gains by each.
    const [ofReached, ofOverlong] = [new Float64Array(last + 1), new Float64Array(last + 1)];
    const chances = new Float64Array(last + 1);
    ofReached[last] = ofOverlong[last] = 1 / reached[last];
    for (let from = last - 1; from > 0; from--) {
      const own = weights[from];
      let rest = own[own.length - 1] * ofOverlong[from + own.length];
      for (let step = 0; step < own.length - 1; step++) rest += own[step] * ofReached[from + step + 1];
      ofReached[from] = rest * boost;
      ofOverlong[from] = ofReached[from] + ofOverlong[from + 1] * carries[from + 1];
      chances[from] = ofReached[from] * reached[from];
      if (factors[from] !== 1) rescale([ofReached, ofOverlong], from, factors[from]);
    }
    return chances;
  };
}

/** The best score of a path to each node, leaving out overlong stories. */
function bestScores({ logOdds, stories }: Chain): Float64Array {
  const best = new Float64Array(stories.length + 1).fill(-Infinity, 1);
  for (let from = 0; from < stories.length; from++) {
    const scores = stories[from];
    for (let step = 0; step < scores.length; step++) {
      const score = best[from] + logOdds[from] + scores[step];
      if (score > best[from + step + 1]) best[from + step + 1] = score;
    }
  }
  return best;
}
