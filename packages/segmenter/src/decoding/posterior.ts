import { cohesionScorer } from "@storyseam/text";
import type { Analysis } from "../analysis.ts";
import { firstAtLeast, sum } from "../sorted.ts";

/** Candidates are pooled into this many cells a story, which keeps the work linear whatever the story length. */
const CELLS_PER_STORY = 20;
/** Stories longer than this many times the mean are all scored alike. */
const LONGEST_STORIES = 4;
/** The gamma prior's shape, less 1: how much more even stories are than if boundaries fell independently. */
const LENGTH_SHAPE = 0.7;
/** Openings and closings are often short, which the boundaries' own odds know better. */
const EDGE_LENGTH_WEIGHT = 0.3;
/** Cohesion trusts the terms' usual shares as much as it would this many stories of text. */
const CONCENTRATION_STORIES = 10;

/** The cells between the recording's start (node 0) and its end (the last node), and the stories between them. */
interface Lattice {
  /** Each candidate's node. */
  nodeOf: Int32Array;
  logOdds: Float64Array;
  /** `stories[from][step]` scores the story from a node to the one `step + 1` on. The last scores all longer ones too. */
  stories: Float64Array[];
}

/**
 * The probability that a story begins at each candidate, over all segmentations (forward-backward on a
 * semi-Markov chain). Each is weighed by its boundaries' odds, its stories' lengths and their cohesion, and
 * the whole is tilted until `boundaryCount` boundaries are expected.
 */
export function boundaryProbabilities(analysis: Analysis, boundaryCount: number): Float64Array {
  if (analysis.places.length === 0 || boundaryCount === 0) return new Float64Array(analysis.places.length);
  const lattice = buildLattice(analysis, boundaryCount);
  let tilt = 0;
  let gain = 1.5;
  let chances = nodeProbabilities(lattice, tilt);
  for (let round = 0; round < 8; round++) {
    const error = Math.log(boundaryCount / sum(chances));
    if (!(Math.abs(error) > 0.02)) break;
    const step = Math.max(-4, Math.min(4, gain * error));
    tilt += step;
    chances = nodeProbabilities(lattice, tilt);
    // The secant method, kept from flying off where the count barely answers.
    gain = Math.max(1, Math.min(30, step / (error - Math.log(boundaryCount / sum(chances))) || 1));
  }
  return analysis.logOdds.map((logOdds, candidate) => {
    const node = lattice.nodeOf[candidate];
    return chances[node] * Math.exp(logOdds - lattice.logOdds[node]);
  });
}

function buildLattice({ places, span, logOdds, decoding, text }: Analysis, boundaryCount: number): Lattice {
  const meanLength = (span.end - span.start) / (boundaryCount + 1);
  const nodeOf = new Int32Array(places.length);
  const leaders: number[] = [];
  const nodeLogOdds = [0];
  for (let candidate = 0, cell = Number.NaN; candidate < places.length; candidate++) {
    const own = Math.floor((places[candidate] * CELLS_PER_STORY) / meanLength);
    if (own !== cell) {
      leaders.push(candidate);
      nodeLogOdds.push(-Infinity);
      cell = own;
    }
    const node = leaders.length;
    if (logOdds[candidate] > logOdds[leaders[node - 1]]) leaders[node - 1] = candidate;
    nodeLogOdds[node] = logAdd(nodeLogOdds[node], logOdds[candidate]);
    nodeOf[candidate] = node;
  }

  const nodePlaces = [span.start, ...leaders.map((leader) => places[leader]), span.end];
  const last = nodePlaces.length - 1;
  const { cohesionWeight } = decoding;
  const scoreCohesion =
    text && cohesionWeight > 0
      ? cohesionScorer(
          text.wording.terms,
          [0, ...leaders.map((leader) => text.tokens[leader]), text.wording.terms.ids.length],
          {
            shares: text.shares,
            concentration: (CONCENTRATION_STORIES * text.wording.terms.ids.length) / (boundaryCount + 1),
          },
        )
      : undefined;
  const stories = nodePlaces.slice(0, -1).map((start, from) => {
    const furthest = Math.min(
      last,
      Math.max(from + 1, firstAtLeast(nodePlaces, start + LONGEST_STORIES * meanLength)),
    );
    const scores = new Float64Array(furthest - from);
    scoreCohesion?.(from, scores);
    for (let step = 0; step < scores.length; step++) {
      const to = from + step + 1;
      const weight = from === 0 || to === last ? EDGE_LENGTH_WEIGHT : 1;
      scores[step] =
        cohesionWeight * scores[step] + weight * lengthScore((nodePlaces[to] - start) / meanLength);
    }
    return scores;
  });
  return { nodeOf, logOdds: Float64Array.from([...nodeLogOdds, 0]), stories };
}

/** How much likelier a story of this many mean lengths is than if boundaries fell independently: a gamma prior. */
function lengthScore(length: number): number {
  const bounded = Math.max(0.02, Math.min(length, LONGEST_STORIES));
  return LENGTH_SHAPE * (Math.log(bounded) + 1 - bounded);
}

function logAdd(a: number, b: number): number {
  const greater = Math.max(a, b);
  const lesser = Math.min(a, b);
  return lesser - greater > -20 ? greater + Math.log(1 + Math.exp(lesser - greater)) : greater;
}

function nodeProbabilities({ logOdds, stories }: Lattice, tilt: number): Float64Array {
  const last = stories.length;
  const boundary = (node: number) => (node === 0 || node === last ? 0 : logOdds[node] + tilt);

  const forward = new Float64Array(last + 1).fill(-Infinity);
  const overlongFrom = forward.slice();
  forward[0] = 0;
  for (let from = 0, overlong = -Infinity; from <= last; from++) {
    overlong = logAdd(overlong, overlongFrom[from]);
    forward[from] = logAdd(forward[from], overlong) + boundary(from);
    if (from === last) break;
    const scores = stories[from];
    for (let step = 0; step < scores.length - 1; step++) {
      forward[from + step + 1] = logAdd(forward[from + step + 1], forward[from] + scores[step]);
    }
    const furthest = from + scores.length;
    overlongFrom[furthest] = logAdd(overlongFrom[furthest], forward[from] + scores[scores.length - 1]);
  }

  // Each holds the node's own boundary, and `anyFrom` adds up the nodes from there on.
  const backward = new Float64Array(last + 1);
  const anyFrom = new Float64Array(last + 1);
  const chances = new Float64Array(last + 1);
  for (let from = last - 1; from > 0; from--) {
    const scores = stories[from];
    let rest = scores[scores.length - 1] + anyFrom[from + scores.length];
    for (let step = 0; step < scores.length - 1; step++)
      rest = logAdd(rest, scores[step] + backward[from + step + 1]);
    chances[from] = Math.exp(forward[from] + rest - forward[last]);
    backward[from] = rest + boundary(from);
    anyFrom[from] = logAdd(anyFrom[from + 1], backward[from]);
  }
  return chances;
}
