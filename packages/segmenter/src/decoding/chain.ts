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
  const best = bestScores(chain);
  const stories = chain.stories.map((scores, from) => toWeights(scores, best, from, chain.logOdds[from]));
  const weights = {
    stories,
    carries: best.map((score, node) => (node === 0 ? 0 : Math.exp(best[node - 1] - score))),
    band: stories.reduce((most, { length }) => Math.max(most, length), 0) + 1,
  };
  return (tilt) => sumBackward(weights, Math.exp(tilt), sumForward(weights, Math.exp(tilt)));
}

/** A chain's scores as weights. */
interface Weights {
  stories: Float64Array[];
  /** What an overlong story is multiplied by as it runs on to each node. */
  carries: Float64Array;
  /** No story but an overlong one reaches across this many nodes. */
  band: number;
}

function toWeights(scores: Float64Array, best: Float64Array, from: number, logOdds: number): Float64Array {
  const weights = new Float64Array(scores.length);
  for (let step = 0; step < weights.length; step++)
    weights[step] = Math.exp(best[from] + logOdds + scores[step] - best[from + step + 1]);
  return weights;
}

/** The weight of the paths that reach each node, and the factor that the sums were rescaled by there. */
function sumForward({ stories, carries, band }: Weights, boost: number) {
  const reached = new Float64Array(carries.length);
  // The paths whose story is still running past its longest score.
  const overlong = new Float64Array(carries.length);
  const factors = new Float64Array(carries.length).fill(1);
  reached[0] = 1;
  for (let from = 0; from < stories.length; from++) {
    if (reached[from] > GREATEST_SUM || reached[from] < 1 / GREATEST_SUM) {
      factors[from] = 1 / reached[from];
      for (const sums of [reached, overlong]) rescale(sums.subarray(from, from + band), factors[from]);
    }
    spread(stories[from], from, reached[from] * boost, reached, overlong);
    overlong[from + 1] += overlong[from] * carries[from + 1];
    reached[from + 1] += overlong[from + 1];
  }
  return { reached, factors };
}

/** The same sums differentiated backwards, which gives each node's probability. */
function sumBackward(
  { stories, carries, band }: Weights,
  boost: number,
  { reached, factors }: ReturnType<typeof sumForward>,
): Float64Array {
  const [ofReached, ofOverlong, chances] = [0, 1, 2].map(() => new Float64Array(carries.length));
  const last = stories.length;
  ofReached[last] = ofOverlong[last] = 1 / reached[last];
  for (let from = last - 1; from > 0; from--) {
    ofReached[from] = gather(stories[from], from, ofReached, ofOverlong) * boost;
    ofOverlong[from] = ofReached[from] + ofOverlong[from + 1] * carries[from + 1];
    chances[from] = ofReached[from] * reached[from];
    if (factors[from] === 1) continue;
    for (const sums of [ofReached, ofOverlong]) rescale(sums.subarray(from, from + band), factors[from]);
  }
  return chances;
}

// The inner loops stand alone, since the engine compiles a small function far sooner than a large one.

function spread(
  own: Float64Array,
  from: number,
  leaving: number,
  reached: Float64Array,
  overlong: Float64Array,
): void {
  overlong[from + own.length] += leaving * own[own.length - 1];
  for (let step = 0; step < own.length - 1; step++) reached[from + step + 1] += leaving * own[step];
}

function gather(own: Float64Array, from: number, ofReached: Float64Array, ofOverlong: Float64Array): number {
  let total = own[own.length - 1] * ofOverlong[from + own.length];
  for (let step = 0; step < own.length - 1; step++) total += own[step] * ofReached[from + step + 1];
  return total;
}

function rescale(sums: Float64Array, factor: number): void {
  for (let node = 0; node < sums.length; node++) sums[node] *= factor;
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
