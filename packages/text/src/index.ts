/// <reference path="./bundled.d.ts" />
export { type CohesionOptions, cohesionScorer } from "./cohesion.ts";
export { type Echoes, findEchoes } from "./echoes.ts";
export { hashPair, hashText } from "./hash.ts";
export { detectLanguage } from "./language.ts";
export { type LexiconOptions, learnLexicon } from "./learn-lexicon.ts";
export { type Lexicon, languageShares, lookUp } from "./lexicon.ts";
export { type Similarity, slidingSimilarity, type WindowOptions } from "./similarity.ts";
export { loadStemmer, type Stemmer } from "./stemmers.ts";
export { findTerms, inverseFrequencies, type Terms } from "./terms.ts";
export { quote, type TokenizedTexts, textOfToken } from "./titles/quote.ts";
export { type Heading, Titler } from "./titles/titler.ts";
export { isUnspaced, Mark, type Tokens, tokenize } from "./tokens.ts";
export { Topics } from "./topics.ts";
