import { lookUp } from "@storyseam/text";
import { formHashes, type HashWeights } from "./features/phrases.ts";
import type { ExpertCard, Genre } from "./model/model.ts";
import { ramp } from "./ramp.ts";
import { spokenSeconds } from "./rate.ts";
import type { Wording } from "./wording.ts";

/** An expert that is consulted, and how much it knows of the text. Both measures run from 0 to 1. */
export interface Route {
  name: string;
  /** Whether the text is of the same broad kind as its corpus, such as conversation. */
  resemblance: number;
  /** Whether the text could be one of its corpus's own. */
  kinship: number;
}

const RESEMBLANCE = { least: 0.1, full: 0.45 };
/** Kinship runs out this far below the likeness of a corpus's oddest texts. */
const KINSHIP_MARGIN = 0.12;
const LEAST_OF_NAMED = 0.8;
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

/** The expert whose corpus is most like the text, among those of the genre if one is named. */
export function route(
  wording: Wording,
  cards: readonly ExpertCard[],
  genre: Genre | undefined,
): Route | undefined {
  const ofGenre = (wanted: Genre) => cards.filter((card) => card.genre === wanted);
  if (genre && cards.some((card) => card.genre)) return nearestOf(wording, ofGenre(genre), LEAST_OF_NAMED);

  const pace = wordsPerSecond(wording);
  const nearest = nearestOf(
    wording,
    pace > READING.neverOver ? cards.filter((card) => card.genre !== "reading") : cards,
  );
  const isReadAloud = pace < READING.surelyUnder && spokenSeconds(wording) < READING.mostSeconds;
  return (isReadAloud && nearest?.resemblance !== 1 && nearestOf(wording, ofGenre("reading"), 1)) || nearest;
}

function nearestOf(wording: Wording, cards: readonly ExpertCard[], least = 0): Route | undefined {
  const [nearest] = cards
    .map((card) => ({ ...card, likeness: likeness(wording, card.profile) }))
    .sort((a, b) => b.likeness - a.likeness);
  if (!nearest) return undefined;
  const { name, leastLikeness } = nearest;
  const resemblance = ramp(nearest.likeness, RESEMBLANCE.least, RESEMBLANCE.full);
  const kinship = Math.min(
    resemblance,
    ramp(nearest.likeness, leastLikeness - KINSHIP_MARGIN, leastLikeness),
  );
  return { name, resemblance: Math.max(resemblance, least), kinship: Math.max(kinship, least) };
}

/** NaN for untimed text. */
function wordsPerSecond(wording: Wording): number {
  return wording.times
    ? wording.tokens.ids.length / wording.tokensPerWord / spokenSeconds(wording)
    : Number.NaN;
}
