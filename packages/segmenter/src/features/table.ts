import type { Lexicon } from "@storyseam/text";
import type { Candidates } from "../candidates.ts";
import type { Wording } from "../wording.ts";
import type { Columns } from "./columns.ts";
import { cueFeatures } from "./cues.ts";
import { formFeatures } from "./form.ts";
import { gapFeatures } from "./gaps.ts";
import { turnFeatures } from "./turns.ts";
import { vocabularyFeatures } from "./vocabulary.ts";

/** Every feature of a transcript that needs no labels to compute. */
export function wordingFeatures(
  wording: Wording,
  candidates: Candidates,
  lexicon: Lexicon | undefined,
): Columns {
  return {
    ...formFeatures(wording, candidates.tokens),
    ...turnFeatures(wording, candidates.tokens),
    ...cueFeatures(wording, candidates.tokens),
    ...vocabularyFeatures(wording, candidates.tokens, lexicon),
    ...gapFeatures(wording, candidates),
  };
}
