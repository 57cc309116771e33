import {
  type FeatureTable,
  type LabelledRecording,
  type Reference,
  StoryseamError,
  type TimeSpan,
} from "@storyseam/core";
import { firstAtLeast } from "../sorted.ts";
import { labelCandidates } from "../training/labels.ts";

/** How far a candidate may be from a reference boundary and still be the one that it means. */
export const PAPER_TOLERANCE_SECONDS = 1;
const LEAST_BOUNDARIES = 3;

/** What the reference says of a recording's candidates. */
export interface Answers {
  /** With each boundary that lies in a pause moved to the pause's end, where its candidate is. */
  reference: Reference;
  places: Float64Array;
  labels: Uint8Array;
  /** The candidates inside the labelled span and away from uncertain places. */
  judgedRows: number[];
}

/** A recording's candidates, with their features and answers. */
export interface Example extends Answers {
  table: FeatureTable;
}

/** Labels the candidates, each of which lies at the end of a gap. A boundary with none in reach labels nothing. */
export function answersFor(gaps: readonly TimeSpan[], given: Reference, tolerance: number): Answers {
  const places = Float64Array.from(gaps, ({ end }) => end);
  const boundaries = given.boundaries.map((boundary) => {
    const gap = gaps[firstAtLeast(places, boundary)];
    return gap && gap.start <= boundary ? gap.end : boundary;
  });
  const reference = { ...given, boundaries };
  const { labels } = labelCandidates(places, reference, { reach: tolerance });
  const { weights } = labelCandidates(places, { ...given, boundaries: [] }, { reach: tolerance });
  return { reference, places, labels, judgedRows: [...places.keys()].filter((row) => weights[row] > 0) };
}

/** The judged rows of several recordings as one table of some columns. */
export function stack(
  examples: readonly Example[],
  names: readonly string[],
): { table: FeatureTable; labels: Uint8Array } {
  const rowCount = examples.reduce((count, { judgedRows }) => count + judgedRows.length, 0);
  function gather<Values extends Float32Array | Uint8Array>(
    into: Values,
    from: (example: Example) => Values,
  ) {
    let at = 0;
    for (const example of examples) {
      const values = from(example);
      for (const row of example.judgedRows) into[at++] = values[row];
    }
    return into;
  }
  const columns = names.map((name) => [
    name,
    gather<Float32Array>(new Float32Array(rowCount), ({ table }) => table.columns[name]),
  ]);
  return {
    table: { rowCount, columns: Object.fromEntries(columns) },
    labels: gather<Uint8Array>(new Uint8Array(rowCount), ({ labels }) => labels),
  };
}

/** Refuses training data that could teach nothing. */
export function checkBoundaryCount(examples: readonly Answers[]): void {
  const count = examples.flatMap(({ labels, judgedRows }) => judgedRows.filter((row) => labels[row])).length;
  if (count >= LEAST_BOUNDARIES) return;
  throw new StoryseamError(
    `too few boundaries: training needs at least ${LEAST_BOUNDARIES} that fall at a candidate, and has ${count}`,
  );
}

/** Measures each recording in turn. A refusal names the recording. */
export async function measureEach<Item extends Pick<LabelledRecording, "name">, Measured>(
  recordings: readonly Item[],
  measure: (recording: Item) => Promise<Measured>,
): Promise<Measured[]> {
  const measured: Measured[] = [];
  for (const recording of recordings) {
    measured.push(
      await measure(recording).catch((cause) => {
        if (!(cause instanceof StoryseamError)) throw cause;
        throw new StoryseamError(`${recording.name}: ${cause.message}`, { cause });
      }),
    );
  }
  return measured;
}
