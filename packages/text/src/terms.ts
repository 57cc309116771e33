import { hashPair, hashText } from "./hash.ts";
import type { Stemmer } from "./stemmers.ts";
import { isUnspaced, Mark, type Tokens } from "./tokens.ts";

/** What similarity is measured on: one term at each token. */
export interface Terms {
  /** Each token's term, numbered from 0. */
  ids: Int32Array;
  /** Each term's hash, which is the same in every text. */
  hashes: Int32Array;
}

/**
 * A word's term is its stem. A Chinese character's is the bigram that it begins, which needs no word
 * segmentation and survives a recogniser's errors; before punctuation or a word, it is the character alone.
 */
export function findTerms(tokens: Tokens, stem: Stemmer): Terms {
  const { ids, marks } = tokens;
  const unspaced = tokens.forms.map(isUnspaced);
  const own = tokens.forms.map((form, id) => hashText(unspaced[id] ? form : stem(form)));
  const hashes = new Int32Array(ids.length);
  for (let token = 0; token < ids.length; token++) {
    const pairs =
      unspaced[ids[token]] &&
      marks[token] === Mark.none &&
      token + 1 < ids.length &&
      unspaced[ids[token + 1]];
    hashes[token] = pairs ? hashPair(own[ids[token]], own[ids[token + 1]]) : own[ids[token]];
  }
  return numberTerms(hashes);
}

/** Numbers distinct hashes in order of appearance, through an open-addressed table: a Map is several times slower. */
function numberTerms(hashes: Int32Array): Terms {
  const mask = 2 ** Math.ceil(Math.log2(2 * hashes.length + 2)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const distinct = new Int32Array(hashes.length);
  const ids = new Int32Array(hashes.length);
  let count = 0;
  for (let token = 0; token < hashes.length; token++) {
    let slot = hashes[token] & mask;
    while (slots[slot] >= 0 && distinct[slots[slot]] !== hashes[token]) slot = (slot + 1) & mask;
    if (slots[slot] < 0) {
      distinct[count] = hashes[token];
      slots[slot] = count++;
    }
    ids[token] = slots[slot];
  }
  return { ids, hashes: distinct.slice(0, count) };
}

/** Each term's inverse document frequency, where the documents are the text's own blocks of `blockLength` tokens. */
export function inverseFrequencies({ ids, hashes }: Terms, blockLength: number): Float32Array {
  const blockCounts = new Float32Array(hashes.length);
  const lastBlock = new Int32Array(hashes.length).fill(-1);
  for (let token = 0; token < ids.length; token++) {
    const block = Math.floor(token / blockLength);
    if (lastBlock[ids[token]] !== block) blockCounts[ids[token]]++;
    lastBlock[ids[token]] = block;
  }
  const total = Math.ceil(ids.length / blockLength);
  return blockCounts.map((count) => Math.log((total + 1) / Math.max(count, 1)));
}
