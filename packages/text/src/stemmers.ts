/** Reduces a lower-case word to its stem. */
export type Stemmer = (word: string) => string;

const STEMMERS = new Map([
  ["en", () => import("natural/lib/natural/stemmers/porter_stemmer.js")],
  ["de", () => import("natural/lib/natural/stemmers/porter_stemmer_de.js")],
  ["es", () => import("natural/lib/natural/stemmers/porter_stemmer_es.js")],
  ["fr", () => import("natural/lib/natural/stemmers/porter_stemmer_fr.js")],
  ["it", () => import("natural/lib/natural/stemmers/porter_stemmer_it.js")],
  ["nl", () => import("natural/lib/natural/stemmers/porter_stemmer_nl.js")],
  ["pt", () => import("natural/lib/natural/stemmers/porter_stemmer_pt.js")],
  ["ru", () => import("natural/lib/natural/stemmers/porter_stemmer_ru.js")],
  ["sv", () => import("natural/lib/natural/stemmers/porter_stemmer_sv.js")],
]);

/** natural's patterns take quadratic time on a long word, and no real word is longer than this. */
const LONGEST_WORD = 40;

/** natural's stemmer for a language. In any other, a word's first six letters stand for it. */
export async function loadStemmer(language: string | undefined): Promise<Stemmer> {
  const stemmer = (await STEMMERS.get(language ?? "")?.())?.default;
  if (!stemmer) return (word) => word.slice(0, 6);
  return (word) =>
    word.length < 4 || word.length > LONGEST_WORD ? word : stemmer.stem(word.replace(/'s$/, ""));
}
