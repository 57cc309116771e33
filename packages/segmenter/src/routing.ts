import { lookUp } from "@storyseam/text";
import { formHashes, type HashWeights } from "./features/phrases.ts";
import type { ExpertCard, Genre } from "./model/model.ts";
import { ramp } from "./ramp.ts";
import { spokenSeconds } from "./rate.ts";
import type { Wording } from "./wording.ts";

/**
 * From the first likeness to the second, an expert's say rises from nothing to all, and the general part's falls.
 * An expert on one show or one series of meetings knows its habits and little else, while scripts are much alike.
 */
const LIKENESS = { broad: { least: 0.1, full: 0.45 }, narrow: { least: 0.35, full: 0.8 } };
/** Shows differ more than the meetings of one project do, so the general part always has a say in them. */
const MOST_SHARE_OF_TALK = 0.75;
const SHARE_OF_NAMED = 0.8;
/** A text that is read aloud may be on any subject, so its tokens tell less than its pace, in words a second. */
const READING = { surelyUnder: 2, neverOver: 2.4, mostSeconds: 1500 };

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

/** The expert whose corpus is most like the text, among those of the genre if one is named, and its share of the say. */
export function route(
  wording: Wording,
  cards: readonly ExpertCard[],
  genre: Genre | undefined,
): { name: string; share: number } | undefined {
  const pace = wordsPerSecond(wording);
  const isNamed = genre !== undefined && cards.some((card) => card.genre);
  const [nearest] = cards
    .filter((card) =>
      isNamed ? card.genre === genre : !(card.genre === "reading" && pace > READING.neverOver),
    )
    .map((card) => ({ ...card, likeness: likeness(wording, card.profile) }))
    .sort((a, b) => b.likeness - a.likeness);
  if (!nearest) return undefined;
  const isNarrow = (nearest.genre === "talk" || nearest.genre === "meeting") && !nearest.isVaried;
  const { least, full } = LIKENESS[isNarrow ? "narrow" : "broad"];
  const share = ramp(nearest.likeness, least, full);
  const isReadAloud = pace < READING.surelyUnder && spokenSeconds(wording) < READING.mostSeconds;
  const asReading = !genre && share < 1 && isReadAloud && route(wording, cards, "reading");
  if (asReading && cards.some((card) => card.genre)) return { ...asReading, share: 1 };
  return {
    name: nearest.name,
    share: Math.min(
      nearest.genre === "talk" ? MOST_SHARE_OF_TALK : 1,
      Math.max(share, isNamed ? SHARE_OF_NAMED : 0),
    ),
  };
}

/** NaN for untimed text. */
function wordsPerSecond(wording: Wording): number {
  return wording.times
    ? wording.tokens.ids.length / wording.tokensPerWord / spokenSeconds(wording)
    : Number.NaN;
}
