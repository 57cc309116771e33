import { lookUp } from "@storyseam/text";
import { formHashes, type HashWeights } from "./features/phrases.ts";
import type { ExpertCard, Genre } from "./model/model.ts";
import type { Wording } from "./wording.ts";

/** A text less like its nearest corpus than this goes to the general part, if the model has one. */
export const LEAST_LIKENESS = 0.4;

/** How like a corpus a text's tokens are: about 1 for that corpus's own texts, and 0 or less for other kinds. */
export function likeness(wording: Wording, profile: HashWeights): number {
  const { ids } = wording.tokens;
  const entries = lookUp(profile.hashes, formHashes(wording));
  let total = 0;
  for (let token = 0; token < ids.length; token++) {
    if (entries[ids[token]] >= 0) total += profile.weights[entries[ids[token]]];
  }
  return profile.bias + (profile.scale * total) / ids.length;
}

/** The expert whose corpus is most like the text, among those of the genre if one is named. */
export function nearestExpert(
  wording: Wording,
  cards: readonly ExpertCard[],
  genre: Genre | undefined,
): { card: ExpertCard; likeness: number } | undefined {
  return cards
    .filter((card) => genre === undefined || card.genre === genre)
    .map((card) => ({ card, likeness: likeness(wording, card.profile) }))
    .sort((a, b) => b.likeness - a.likeness)[0];
}
