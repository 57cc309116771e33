/** What the corpora have taught about a word. */
export interface WordFacts {
  /** Its share of all words is 2 to the minus this. */
  bits: number;
  /** How much likelier than other words it is to be in its story's title, in log-odds. */
  titleOdds: number;
  /** How often it ends a clause, which adjectives and transitive verbs seldom do. */
  closing: number;
  /** How often it follows a determiner, which nouns do. */
  naming: number;
}

const RANGES: [fact: keyof WordFacts, least: number, most: number][] = [
  ["bits", 3, 22],
  ["titleOdds", -4, 4],
  ["closing", 0, 0.63],
  ["naming", 0, 0.63],
];

/** A word that the corpora hardly have is most often a name or a technical term. */
export const UNKNOWN_WORD: WordFacts = { bits: 20, titleOdds: 0.5, closing: 0.22, naming: 0.25 };

// A table is an open-addressed hash table in a string, six bits a character, so it is read without being parsed.
// A record is three characters of the word's hash and one for each fact.
const RECORD_LENGTH = 3 + RANGES.length;
const ZERO = 48;
const EMPTY = " ";
const LOAD = 0.7;

const fingerprintOf = (hash: number) => hash >>> 14;

/** Where a word's record begins, or -1. */
export function findRecord(table: string, hash: number): number {
  const slots = table.length / RECORD_LENGTH;
  for (let slot = (hash >>> 1) % slots; ; slot = (slot + 1) % slots) {
    const at = slot * RECORD_LENGTH;
    const first = table.charCodeAt(at) - ZERO;
    if (!(first >= 0)) return -1;
    const found =
      (first << 12) | ((table.charCodeAt(at + 1) - ZERO) << 6) | (table.charCodeAt(at + 2) - ZERO);
    if (found === fingerprintOf(hash)) return at;
  }
}

function factAt(table: string, record: number, index: number): number {
  const range = RANGES[index];
  return range[1] + ((table.charCodeAt(record + 3 + index) - ZERO) * (range[2] - range[1])) / 63;
}

export function bitsAt(table: string, record: number): number {
  return factAt(table, record, 0);
}

export function factsOf(table: string, hash: number): WordFacts {
  const record = findRecord(table, hash);
  if (record < 0) return UNKNOWN_WORD;
  return {
    bits: factAt(table, record, 0),
    titleOdds: factAt(table, record, 1),
    closing: factAt(table, record, 2),
    naming: factAt(table, record, 3),
  };
}

/** The table of these words, by their hashes. */
export function packWordTable(words: ReadonlyMap<number, WordFacts>): string {
  const records = new Array<string>(Math.ceil(words.size / LOAD) + 1).fill("");
  for (const [hash, facts] of words) {
    let slot = (hash >>> 1) % records.length;
    while (records[slot]) slot = (slot + 1) % records.length;
    const digits = [
      ...[12, 6, 0].map((shift) => (fingerprintOf(hash) >> shift) & 63),
      ...RANGES.map(([fact, least, most]) =>
        Math.max(0, Math.min(63, Math.round((63 * (facts[fact] - least)) / (most - least)))),
      ),
    ];
    records[slot] = String.fromCharCode(...digits.map((digit) => ZERO + digit));
  }
  return records.map((record) => record.padEnd(RECORD_LENGTH, EMPTY)).join("");
}
