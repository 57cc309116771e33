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

/** Each hash's place among the known ones, which ascend, or -1. */
export function lookUp(known: Int32Array, hashes: Int32Array): Int32Array {
  return hashes.map((hash) => {
    let low = 0;
    for (let high = known.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (known[middle] < hash) low = middle + 1;
      else high = middle;
    }
    return low < known.length && known[low] === hash ? low : -1;
  });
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
