import { learnToneStatistics, type RegionPair, type SideLabels } from "@storyseam/audio";
import type { FeatureTable, Recording, Reference, TimeSpan } from "@storyseam/core";
import { placesOf } from "../describing/places.ts";
import { analyse, type Model, type Recipe } from "../recipes.ts";
import { answersFor, measureEach, PAPER_TOLERANCE_SECONDS } from "./examples.ts";
import { measurePauses, pauseTable } from "./pause-features.ts";
import { measureTimedWords, wordTable } from "./word-features.ts";

/** A recording to list the candidates of. */
export interface NamedRecording extends Recording {
  name: string;
  reference?: Reference;
}

/** A recording's candidates, as a recipe sees them. */
export interface CandidateTable {
  name: string;
  /** Where each one's story would begin: in seconds, or for untimed text a 0-based line. */
  places: ArrayLike<number>;
  table: FeatureTable;
  /** 1 at a boundary and 0 elsewhere; NaN where the reference does not say, or there is none. */
  labels: Float32Array;
  /** For pitch-reset: each pause, its regions of interest and their tones. */
  syllables?: { pauses: TimeSpan[]; regions: RegionPair[]; tones: SideLabels };
}

/** Options of {@link tabulate}. */
export interface TabulateOptions {
  /** By default the model's. */
  recipe?: Recipe;
  /** Without one, tone statistics come from the recordings themselves. */
  model?: Model;
  /** How far a candidate may be from a boundary and be labelled as it. The default is 1 s, or the exact line. */
  tolerance?: number;
}

/** The candidates of each recording under any recipe, with their features and labels. */
export async function tabulate(
  recordings: readonly NamedRecording[],
  { model, recipe = model?.recipe, tolerance }: TabulateOptions = {},
): Promise<CandidateTable[]> {
  function listed(
    { name, reference }: NamedRecording,
    gaps: TimeSpan[],
    table: FeatureTable,
  ): CandidateTable {
    const labels = new Float32Array(gaps.length).fill(Number.NaN);
    if (reference) {
      const reach = tolerance ?? (reference.unit === "second" ? PAPER_TOLERANCE_SECONDS : 0);
      const answers = answersFor(gaps, reference, reach);
      for (const row of answers.judgedRows) labels[row] = answers.labels[row];
    }
    return { name, places: gaps.map(({ end }) => end), table, labels };
  }

  if (recipe === "pitch-reset") {
    const measured = await measureEach(recordings, measurePauses);
    const tones =
      model?.recipe === recipe
        ? model.tones
        : learnToneStatistics(measured.map(({ syllables }) => syllables));
    return measured.map((pauses, at) => ({
      ...listed(recordings[at], pauses.gaps, pauseTable(pauses, tones)),
      syllables: { pauses: pauses.gaps, ...pauses.syllables },
    }));
  }
  return measureEach(recordings, async (recording) => {
    if (recipe === "word-prosody") {
      const words = await measureTimedWords(recording);
      return listed(recording, words.gaps, wordTable(words));
    }
    const analysis = await analyse(recording, { model });
    const gaps = Array.from(placesOf(analysis, analysis.places), (place) => ({ start: place, end: place }));
    const columns: FeatureTable["columns"] = {};
    for (const { table, rows } of analysis.sources) {
      for (const [name, values] of Object.entries(table.columns))
        columns[name] ??= rows ? Float32Array.from(rows, (row) => values[row] ?? Number.NaN) : values;
    }
    return listed(recording, gaps, { rowCount: gaps.length, columns });
  });
}
