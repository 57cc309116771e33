import { readCorpus } from "@storyseam/archive";
import type { LabelledRecording } from "@storyseam/core";
import { tokenize } from "@storyseam/text";

/** The recordings of a folder whose references have titles. */
export async function readTitled(folder: string): Promise<LabelledRecording[]> {
  return (await readCorpus(folder)).filter(({ reference }) => reference.titles);
}

/** A title's words, or in Chinese its characters, in lower case and without punctuation. */
export function unitsOf(title: string): string[] {
  const { ids, forms } = tokenize([title]);
  return Array.from(ids, (id) => forms[id]);
}

/** ROUGE-1 F (Lin 2004), without stemming or a stop list. */
export function rouge1(reference: readonly string[], estimate: readonly string[]): number {
  const unmatched = [...reference];
  for (const unit of estimate) if (unmatched.includes(unit)) unmatched.splice(unmatched.indexOf(unit), 1);
  return (2 * (reference.length - unmatched.length)) / (reference.length + estimate.length) || 0;
}
