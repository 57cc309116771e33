import { textCell, writeTextGrid } from "@storyseam/formats";
import type { CandidateTable } from "@storyseam/segmenter/papers";

/** A row for each candidate, and an empty cell for a missing value. `boundary` is 1 or 0. */
export function* writeFeatureCsv(tables: readonly CandidateTable[]): Iterable<string> {
  const names = columnNames(tables);
  yield `${["recording", "place", ...names, "boundary"].join(",")}\n`;
  for (const table of tables) yield rowsOf(table, textCell(table.name), names, "");
}

/** The same for Weka, whose class is the last attribute. */
export function* writeArff(tables: readonly CandidateTable[]): Iterable<string> {
  const names = columnNames(tables);
  const quoted = (text: string) => `'${text.replace(/['\\]/g, "\\$&").replace(/\p{Cc}/gu, " ")}'`;
  const recordings = new Set(tables.map(({ name }) => quoted(name)));
  yield `@relation candidates\n\n@attribute recording {${[...recordings].join(",")}}\n`;
  for (const name of ["place", ...names]) yield `@attribute ${name} numeric\n`;
  yield "@attribute boundary {0,1}\n\n@data\n";
  for (const table of tables) yield rowsOf(table, quoted(table.name), names, "?");
}

/** Recordings may differ in their columns, as where only some have audio. */
function columnNames(tables: readonly CandidateTable[]): string[] {
  return [...new Set(tables.flatMap(({ table }) => Object.keys(table.columns)))];
}

function rowsOf(
  { places, table, labels }: CandidateTable,
  name: string,
  names: string[],
  missing: string,
): string {
  const columns = [...names.map((column) => table.columns[column] ?? []), labels];
  const cell = (value: number) => (Number.isFinite(value) ? Number(value.toPrecision(7)) : missing);
  return Array.from(
    places,
    (place, row) => `${name},${place},${columns.map((values) => cell(values[row]))}\n`,
  ).join("");
}

/** Tiers of the pauses, and of the regions of interest before and after them, each with its pitch and tone. */
export function writeRegions({ syllables, labels }: CandidateTable, duration: number): string {
  const { pauses = [], regions = [], tones } = syllables ?? {};
  const pauseTier = pauses.map((pause, row) => ({
    ...pause,
    text: labels[row] === 1 ? "boundary" : "pause",
  }));
  const regionTiers = (["before", "after"] as const).map((side) => ({
    name: side,
    intervals: regions.flatMap(({ [side]: { start, end, f0Hz } }, row) => {
      const tone = tones?.[side][row];
      return f0Hz > 0 ? { start, end, text: `${Math.round(f0Hz)} Hz${tone ? `, tone ${tone}` : ""}` } : [];
    }),
  }));
  return writeTextGrid([{ name: "pauses", intervals: pauseTier }, ...regionTiers], { duration });
}
