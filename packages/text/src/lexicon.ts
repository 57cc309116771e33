/** What a body of text has taught about the common terms of a language. */
export interface Lexicon {
  /** The terms' hashes, ascending. */
  hashes: Int32Array;
  /** How rare each term is: its share of all tokens is 2^(-rarity / 8). */
  rarities: Uint8Array;
  /** A vector for each term. Terms of one topic point the same way, and the more telling are longer. */
  vectors: Int8Array;
}

export const RARITY_STEPS_PER_BIT = 8;

/** Each hash's place among the known ones, or -1. Those ascend, and must not change between calls. */
export function lookUp(known: Int32Array, hashes: Int32Array): Int32Array {
  const places = new Int32Array(hashes.length);
  const starts = bucketStarts(known);
  for (let at = 0; at < hashes.length; at++) places[at] = placeOf(hashes[at], known, starts);
  return places;
}

/** Hashes are spread evenly, so their top bits say nearly where one lies. */
const BUCKET_BITS = 14;
const bucketOf = (hash: number) => (hash >> (32 - BUCKET_BITS)) + 2 ** (BUCKET_BITS - 1);
const knownStarts = new WeakMap<Int32Array, Int32Array>();

function bucketStarts(known: Int32Array): Int32Array {
  let starts = knownStarts.get(known);
  if (starts) return starts;
  starts = new Int32Array(2 ** BUCKET_BITS + 1);
  for (let at = 0; at < known.length; at++) starts[bucketOf(known[at]) + 1]++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  knownStarts.set(known, starts);
  return starts;
}

function placeOf(hash: number, known: Int32Array, starts: Int32Array): number {
  const bucket = bucketOf(hash);
  for (let place = starts[bucket]; place < starts[bucket + 1]; place++)
    if (known[place] === hash) return place;
  return -1;
}

/** Each term's share of the language's tokens. One that the lexicon lacks gets a third of the rarest one's. */
export function languageShares(lexicon: Lexicon, entries: Int32Array): Float32Array {
  const unknown = lexicon.rarities.reduce((most, rarity) => Math.max(most, rarity), 0) + 13;
  const shares = Float32Array.from(
    { length: unknown + 1 },
    (_, rarity) => 2 ** (-rarity / RARITY_STEPS_PER_BIT),
  );
  return new Float32Array(entries).map((entry) => shares[entry < 0 ? unknown : lexicon.rarities[entry]]);
}
