import { seededRandom } from "@storyseam/core";
import { type Lexicon, lookUp, RARITY_STEPS_PER_BIT } from "./lexicon.ts";
import type { Terms } from "./terms.ts";

export interface LexiconOptions {
  /** How many of the commonest terms to keep. */
  size: number;
  /** The length of each vector. */
  width: number;
  seed?: number;
}

/** A term must be in this many texts, so that the lexicon holds the language and not a recording's names. */
const LEAST_TEXTS = 4;
const BATCH = 16;
const PAIRS_PER_TEXT = 4;
const PASSAGE_LENGTH = 25;
const SHARPNESS = 7;
const EPOCHS = 3;
const LEARNING_RATE = 6;
/** A term counts half when it is one token in 2 to this power. */
const COMMON_BITS = 12;

/**
 * Learns term frequencies and vectors from unlabelled texts. The vectors are trained so that the sum over a
 * passage picks out the passage that follows it, among others from the same text and from other texts.
 */
export function learnLexicon(texts: readonly Terms[], { size, width, seed = 0 }: LexiconOptions): Lexicon {
  const { hashes, rarities } = commonTerms(texts, size);
  const sequences = texts
    .map((terms) => {
      const entries = lookUp(hashes, terms.hashes);
      return terms.ids.map((term) => entries[term]).filter((entry) => entry >= 0);
    })
    .filter((sequence) => sequence.length >= 6 * PASSAGE_LENGTH);
  const random = seededRandom(seed);
  // Common terms are short and move slowly, or a speaker's habits would pass for a topic.
  const weights = Float32Array.from(
    rarities,
    (rarity) => 1 / (1 + 2 ** (COMMON_BITS - rarity / RARITY_STEPS_PER_BIT)),
  );
  const vectors = Float32Array.from(
    { length: hashes.length * width },
    (_, at) => (random() - 0.5) * weights[Math.floor(at / width)],
  );
  const trainer = new PassageTrainer(
    vectors,
    weights.map((weight) => weight * weight),
  );
  const batchCount =
    (EPOCHS * sequences.reduce((sum, { length }) => sum + length, 0)) / (2 * BATCH * PASSAGE_LENGTH);
  for (let batch = 0; batch < batchCount; batch++) {
    const passages: Int32Array[] = [];
    const length = Math.floor(PASSAGE_LENGTH * (0.4 + random() * 1.2));
    let sequence = sequences[0];
    for (let pair = 0; pair < BATCH; pair++) {
      if (pair % PAIRS_PER_TEXT === 0) sequence = sequences[Math.floor(random() * sequences.length)];
      // A gap keeps the terms of one sentence from passing for a topic.
      const gap = 5 + Math.floor(random() * length);
      const start = Math.floor(random() * (sequence.length - 2 * length - gap));
      passages.push(
        sequence.subarray(start, start + length),
        sequence.subarray(start + length + gap, start + 2 * length + gap),
      );
    }
    trainer.learn(passages, LEARNING_RATE * (1 - batch / batchCount));
  }
  const rootMeanSquare = Math.sqrt(vectors.reduce((sum, value) => sum + value * value, 0) / vectors.length);
  const rounded = vectors.map((value) =>
    Math.max(-127, Math.min(127, Math.round((16 * value) / rootMeanSquare))),
  );
  return { hashes, rarities, vectors: new Int8Array(rounded) };
}

function commonTerms(texts: readonly Terms[], size: number): Omit<Lexicon, "vectors"> {
  const tallies = new Map<number, { hash: number; tokens: number; texts: number }>();
  let tokenCount = 0;
  for (const { ids, hashes } of texts) {
    const own = Array.from(hashes, (hash) => {
      const tally = tallies.get(hash) ?? { hash, tokens: 0, texts: 0 };
      tallies.set(hash, tally);
      tally.texts++;
      return tally;
    });
    for (const term of ids) own[term].tokens++;
    tokenCount += ids.length;
  }
  const kept = [...tallies.values()]
    .filter((tally) => tally.texts >= LEAST_TEXTS)
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, size)
    .sort((a, b) => a.hash - b.hash);
  return {
    hashes: Int32Array.from(kept, ({ hash }) => hash),
    rarities: Uint8Array.from(kept, ({ tokens }) =>
      Math.round(RARITY_STEPS_PER_BIT * Math.log2(tokenCount / tokens)),
    ),
  };
}

/** Gradient descent on a softmax over cosines, in which passage `2i` should pick `2i + 1`. */
class PassageTrainer {
  readonly #vectors: Float32Array;
  readonly #paces: Float32Array;
  readonly #width: number;

  constructor(vectors: Float32Array, paces: Float32Array) {
    this.#vectors = vectors;
    this.#paces = paces;
    this.#width = vectors.length / paces.length;
  }

  learn(passages: readonly Int32Array[], rate: number): void {
    const sums = passages.map((passage) => this.#sum(passage));
    const norms = sums.map((sum) => Math.sqrt(dot(sum, sum)) + 1e-9);
    const steps = sums.map((sum) => new Float64Array(sum.length));
    for (let first = 0; first < sums.length; first += 2) {
      const cosines = Array.from({ length: BATCH }, (_, pair) => {
        return dot(sums[first], sums[2 * pair + 1]) / (norms[first] * norms[2 * pair + 1]);
      });
      const total = cosines.reduce((sum, cosine) => sum + Math.exp(SHARPNESS * cosine), 0);
      for (const [pair, cosine] of cosines.entries()) {
        const second = 2 * pair + 1;
        const pull = rate * ((second === first + 1 ? 1 : 0) - Math.exp(SHARPNESS * cosine) / total);
        for (let axis = 0; axis < this.#width; axis++) {
          const a = sums[first][axis] / norms[first];
          const b = sums[second][axis] / norms[second];
          steps[first][axis] += (pull * (b - cosine * a)) / norms[first];
          steps[second][axis] += (pull * (a - cosine * b)) / norms[second];
        }
      }
    }
    for (const [index, passage] of passages.entries()) this.#add(passage, steps[index]);
  }

  #sum(passage: Int32Array): Float64Array {
    const [vectors, width] = [this.#vectors, this.#width];
    const sum = new Float64Array(width);
    for (let token = 0; token < passage.length; token++) {
      for (let axis = 0, at = passage[token] * width; axis < width; axis++) sum[axis] += vectors[at + axis];
    }
    return sum;
  }

  #add(passage: Int32Array, step: Float64Array): void {
    const [vectors, width] = [this.#vectors, this.#width];
    for (let token = 0; token < passage.length; token++) {
      const pace = this.#paces[passage[token]];
      for (let axis = 0, at = passage[token] * width; axis < width; axis++)
        vectors[at + axis] += pace * step[axis];
    }
  }
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += a[axis] * b[axis];
  return sum;
}
