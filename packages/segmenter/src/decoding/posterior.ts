import { cohesionScorer } from "@storyseam/text";
import type { Analysis } from "../analysis.ts";
import { firstAtLeast, sum } from "../sorted.ts";
import { type Chain, pathProbabilities } from "./chain.ts";

/** Candidates are pooled into this many cells a story, which keeps the work linear whatever the story length. */
const CELLS_PER_STORY = 16;
/** Stories longer than this many times the mean are all scored alike. */
const LONGEST_STORIES = 4;
/** The gamma prior's shape, less 1: how much more even stories are than if boundaries fell independently. */
const LENGTH_SHAPE = 0.7;
/** Openings and closings are often short, which the boundaries' own odds know better. */
const EDGE_LENGTH_WEIGHT = 0.3;
/** Cohesion trusts the terms' usual shares as much as it would this many stories of text. */
const CONCENTRATION_STORIES = 10;

/** A chain whose inner nodes are cells of candidates. */
interface Lattice extends Chain {
  /** Each candidate's node. */
  nodeOf: Int32Array;
}

/**
 * The probability that a story begins at each candidate, over all segmentations (forward-backward on a
 * semi-Markov chain). Each is weighed by its boundaries' odds, its stories' lengths and their cohesion, and
 * the whole is tilted until `boundaryCount` boundaries are expected.
 */
export function boundaryProbabilities(analysis: Analysis, boundaryCount: number): Float64Array {
  if (analysis.places.length === 0 || boundaryCount === 0) return new Float64Array(analysis.places.length);
  const lattice = buildLattice(analysis, boundaryCount);
  const nodeProbabilities = pathProbabilities(lattice);
  let tilt = 0;
  let gain = 1.5;
  let chances = nodeProbabilities(tilt);
  for (let round = 0; round < 8; round++) {
    const error = Math.log(boundaryCount / sum(chances));
    if (!(Math.abs(error) > 0.02)) break;
    const step = Math.max(-4, Math.min(4, gain * error));
    tilt += step;
    chances = nodeProbabilities(tilt);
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

  const inStories = (place: number) => place / meanLength;
  const nodePlaces = Float64Array.from(
    [span.start, ...leaders.map((leader) => places[leader]), span.end],
    inStories,
  );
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
  const stories = Array.from(nodePlaces.subarray(0, -1), (start, from) => {
    const furthest = Math.min(last, Math.max(from + 1, firstAtLeast(nodePlaces, start + LONGEST_STORIES)));
    const scores = new Float64Array(furthest - from);
    scoreCohesion?.(from, scores);
    addLengthScores(scores, cohesionWeight, nodePlaces, from);
    return scores;
  });
  return { nodeOf, logOdds: Float64Array.from([...nodeLogOdds, 0]), stories };
}

/** Weighs the scores, and adds how much likelier each story's length is than if boundaries fell independently. */
function addLengthScores(scores: Float64Array, weight: number, places: Float64Array, from: number): void {
  for (let step = 0; step < scores.length; step++) {
    const to = from + step + 1;
    const length = Math.max(0.02, Math.min(places[to] - places[from], LONGEST_STORIES));
    const shape = LENGTH_SHAPE * (from === 0 || to === places.length - 1 ? EDGE_LENGTH_WEIGHT : 1);
    scores[step] = weight * scores[step] + shape * (Math.log(length) + 1 - length);
  }
}

function logAdd(a: number, b: number): number {
  const greater = Math.max(a, b);
  const lesser = Math.min(a, b);
  return lesser - greater > -20 ? greater + Math.log(1 + Math.exp(lesser - greater)) : greater;
}
