import type { ToneStatistics } from "@storyseam/audio";
import type { BoostedTrees, Classifier, SequenceNetwork } from "@storyseam/classifiers";
import type { Lexicon } from "@storyseam/text";
import type { Phrasebook } from "../features/phrasebook.ts";
import type { HashWeights } from "../features/phrases.ts";

/** The kinds of recording that the bundled model tells apart. */
export const GENRES = ["news", "talk", "meeting", "reading"] as const;
export type Genre = (typeof GENRES)[number];

/** Scores pauses by how they are spoken, in any language. */
export interface DeliveryPart {
  kind: "delivery";
  name: "all";
  classifier: Classifier;
  /** Present if it has learned from Mandarin audio with a transcript. */
  tones?: ToneStatistics;
}

/** Scores a table of candidates: each by itself and, with a network, in the light of the others. */
export interface Judge {
  classifier: Classifier;
  /** Added to the classifier's log-odds. */
  bias: number;
  network?: SequenceNetwork;
}

/** Scores the wording of a transcript that is like none of the corpora. It gives evidence, not a rate. */
export interface GeneralPart extends Judge {
  kind: "general";
  name: "all";
}

/** What the corpora of one language share. Its name is the language's tag. */
export interface LanguagePart {
  kind: "language";
  name: string;
  lexicon: Lexicon;
  /** The phrases for the general part. */
  phrases?: Phrasebook;
  experts: ExpertCard[];
}

/** What is needed to choose an expert without loading it. */
export interface ExpertCard {
  name: string;
  genre?: Genre;
  /** The mean over a text's tokens is about 1 for a text like the expert's corpus, and 0 or less for others. */
  profile: HashWeights;
  /** The mean that nearly all of the corpus's own texts reach. It is low where they differ, as many shows do. */
  leastLikeness: number;
}

/** Scores the wording of transcripts like those of one corpus. */
export interface ExpertPart extends Judge {
  kind: "expert";
  name: string;
  phrases: Phrasebook;
  /** The stories in an hour of its corpus. Present only if that was marked by ear, some seconds off. */
  storiesInHour?: number;
  /** Takes the classifier's place where there is audio, if the corpus had audio to learn that from. */
  heard?: Omit<Judge, "network">;
}

/** What a few corrected recordings of one show taught, on top of the rest of the model. Names count from "1". */
export interface AdaptationPart {
  kind: "adaptation";
  name: string;
  /** Whether it was learned on transcripts' candidates or, from audio alone, on pauses. */
  input: "wording" | "delivery";
  phrases: HashWeights;
  /** What to add to the log-odds. */
  trees: BoostedTrees;
  /** The show's true count of boundaries over the expected one. */
  countFactor: number;
  storySeconds: number;
}

export type Part = DeliveryPart | GeneralPart | LanguagePart | ExpertPart | AdaptationPart;

/** The default recipe, trained. It comes in parts, so that a recording loads only those it needs. */
export interface DefaultModel {
  recipe: "default";
  parts: Part[];
}

/** Fetches a part of some model, or undefined if it has none such. */
export type PartSource = <Kind extends Part["kind"]>(
  kind: Kind,
  name: string,
) => Promise<Extract<Part, { kind: Kind }> | undefined>;

export function partsOf(model: DefaultModel): PartSource {
  return async <Kind extends Part["kind"]>(kind: Kind, name: string) =>
    model.parts.find(
      (part): part is Extract<Part, { kind: Kind }> => part.kind === kind && part.name === name,
    );
}
