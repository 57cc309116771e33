import type { FeatureTable } from "@storyseam/core";
import { type Lexicon, languageShares, lookUp } from "@storyseam/text";
import type { Decoding, Source } from "./analysis.ts";
import type { Candidates } from "./candidates.ts";
import type { Columns } from "./features/columns.ts";
import { heardFeatures } from "./features/delivery.ts";
import { findSayings, type Phrasebook, phrasebookFeatures } from "./features/phrasebook.ts";
import { wordingFeatures } from "./features/table.ts";
import { bundledParts } from "./model/bundled.ts";
import type { ExpertPart, Genre, PartSource } from "./model/model.ts";
import { expertOpinion, generalOpinion } from "./opinions.ts";
import { countBetween, looseSlack, mixLogOdds, spokenSeconds } from "./rate.ts";
import { type Route, route } from "./routing.ts";
import type { Wording } from "./wording.ts";

interface WordingSettings {
  parts: PartSource;
  genre: Genre | undefined;
  /** The features of the audio's pauses, if there is audio. */
  pauses?: Columns;
}

export interface WordingScores {
  logOdds: Float64Array;
  decoding: Decoding;
  sources: Source[];
  /** Absent unless an expert had the greater say. */
  expert?: ExpertPart;
  shares: Float32Array;
  notes: string[];
}

/** An expert has learned its corpus's own signs of a new story, and leaves cohesion little to add. */
const COHESION_WEIGHT = { general: 0.35, looseExpert: 0.03 };
/** Marks by ear are few and noisy, so the general part always helps to place them. */
const MOST_SHARE_OF_LOOSE_EXPERT = 0.75;

/** Scores candidates by what is said: by the expert whose corpus is like the text, by the general part, or by both. */
export async function scoreWording(
  wording: Wording,
  candidates: Candidates,
  settings: WordingSettings,
): Promise<WordingScores> {
  const { parts, genre, pauses } = settings;
  const language = await parts("language", wording.language);
  const routed = route(wording, language?.experts ?? [], genre);
  const nearest = routed?.resemblance ? await parts("expert", routed.name) : undefined;
  const wanted = routed && nearest ? sayOf(nearest, routed) : { places: 0, count: 0 };
  const general = wanted.places < 1 ? await parts("general", "all") : undefined;
  // A model of one or two corpora has no general part, so its nearest expert judges any text.
  const expert = nearest ?? (routed && !general ? await parts("expert", routed.name) : undefined);
  if (!general && !expert) {
    if (parts === bundledParts) throw new Error("the bundled model has no general part");
    const scores = await scoreWording(wording, candidates, { ...settings, parts: bundledParts });
    const note = `the model has learned no text in this language (${wording.language}), so the bundled one reads it`;
    return { ...scores, notes: [note] };
  }

  const say = general ? wanted : { places: 1, count: 1 };
  const tableWith = tableMaker(wording, candidates, language?.lexicon);
  const seconds = spokenSeconds(wording);
  const heard = pauses && expert?.heard && heardFeatures(pauses, candidates.pauses);
  const opinions = [
    general && { ...generalOpinion(general, tableWith(language?.phrases), seconds), weight: 1 - say.places },
    expert && { ...expertOpinion(expert, tableWith(expert.phrases), seconds, heard), weight: say.places },
  ].filter((opinion) => opinion !== undefined);
  // Where only one part has judged, it stands for both.
  const [ofGeneral, ofExpert = ofGeneral] = opinions;
  const count = countBetween(ofGeneral.count, ofExpert.count, say.count);
  const leader = say.count >= 0.5 ? expert : undefined;
  const expertCohesion = expert?.storiesInHour ? COHESION_WEIGHT.looseExpert : 0;
  return {
    logOdds: mixLogOdds(ofExpert.logOdds, ofGeneral.logOdds, say.places, count),
    decoding: {
      slack: (leader ? ofExpert : ofGeneral).isExact ? 0 : looseSlack(wording),
      cohesionWeight: say.count * expertCohesion + (1 - say.count) * COHESION_WEIGHT.general,
    },
    sources: opinions.map(({ source, weight }) => ({ ...source, weight })),
    expert: leader,
    shares: termShares(wording, language?.lexicon),
    notes: [],
  };
}

/**
 * An expert's share in where the boundaries are, and in how many. One that learned from marks by ear can place them in
 * any talk, but how many people marked is a habit of its own corpus.
 */
function sayOf({ storiesInHour }: ExpertPart, { resemblance, kinship }: Route) {
  return storiesInHour
    ? { places: MOST_SHARE_OF_LOOSE_EXPERT * resemblance, count: kinship }
    : { places: resemblance, count: resemblance };
}

/** Judges' tables differ only in whose phrases they score. */
function tableMaker(wording: Wording, candidates: Candidates, lexicon: Lexicon | undefined) {
  const { tokens } = candidates;
  const columns = wordingFeatures(wording, candidates, lexicon);
  const sayings = findSayings(wording, tokens);
  return (book: Phrasebook | undefined): FeatureTable => ({
    rowCount: tokens.length,
    columns: { ...columns, ...(book && phrasebookFeatures(wording, tokens, sayings, book)) },
  });
}

/** Each term's expected share of the tokens: partly as in this text, partly as in the language. */
export function termShares({ terms }: Wording, lexicon: Lexicon | undefined): Float32Array {
  const own = new Float32Array(terms.hashes.length);
  for (let token = 0; token < terms.ids.length; token++) own[terms.ids[token]] += 1 / terms.ids.length;
  if (!lexicon) return own;
  const usual = languageShares(lexicon, lookUp(lexicon.hashes, terms.hashes));
  return own.map((share, term) => (share + usual[term]) / 2);
}
