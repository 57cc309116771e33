import type { Tokens } from "./tokens.ts";

const COMMON_WORDS: Record<string, string> = {
  en: "the and of to that it you we this with was have for is",
  de: "der die und das ist nicht ich ein zu mit auch sich wir auf",
  es: "el los las y que una por con es del pero muy como más",
  fr: "le les et des est une que pour dans pas c'est nous vous du",
  it: "il che di è non per sono della gli anche più questo una con",
  nl: "het een van en dat niet ik op zijn voor ook maar wij de",
  pt: "o os não uma que do da em é com para mais você muito",
  ru: "и в не на что это как мы я с по но он так",
  sv: "och att det är som på för inte jag med av till har vi",
};

const SCRIPTS: [language: string, script: RegExp, leastShare: number][] = [
  ["ja", /[\p{sc=Hiragana}\p{sc=Katakana}]/u, 0.25],
  ["zh", /\p{sc=Han}/u, 0.4],
  ["ko", /\p{sc=Hangul}/u, 0.4],
  ["th", /\p{sc=Thai}/u, 0.4],
];

/** The least share of a text that its language's common words make up. */
const LEAST_COMMON_SHARE = 0.07;

/** The primary BCP 47 tag of the language, by script or by its commonest words; undefined if it is none known. */
export function detectLanguage({ ids, forms }: Tokens): string | undefined {
  const counts = new Int32Array(forms.length);
  for (let token = 0; token < ids.length; token++) counts[ids[token]]++;
  const shareOf = (matches: (form: string) => boolean) =>
    forms.reduce((sum, form, id) => (matches(form) ? sum + counts[id] : sum), 0) / ids.length;

  for (const [language, script, leastShare] of SCRIPTS) {
    if (shareOf((form) => form >= "\u0e00" && script.test(form)) >= leastShare) return language;
  }
  let best: string | undefined;
  let bestShare = LEAST_COMMON_SHARE;
  for (const [language, words] of Object.entries(COMMON_WORDS)) {
    const common = new Set(words.split(" "));
    const share = shareOf((form) => common.has(form));
    if (share > bestShare) [best, bestShare] = [language, share];
  }
  return best;
}
