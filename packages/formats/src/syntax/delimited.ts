import { dsvFormat } from "d3-dsv";
import { parseClock } from "./clock.ts";
import { problemAt, quoted } from "./problem.ts";

/** A row of a CSV or TSV file. */
export interface Row {
  /** The cell under a lower-case heading, if the file has that column. */
  cell(heading: string): string | undefined;
  /** A cell that must hold a number or a time. */
  number(heading: string): number;
}

/** How far down a heading row may be, under titles and blank lines. */
const HEADING_WITHIN_LINES = 12;

/** The first row that has a `start` or `line` column, and the delimiter that it uses. */
export function findHeadings(
  text: string,
): { headings: string[]; delimiter: string; line: number } | undefined {
  for (const [line, content] of text.split("\n", HEADING_WITHIN_LINES).entries()) {
    const delimiter = /[,;\t|]/.exec(content)?.[0];
    if (!delimiter || content.length > 500) continue;
    const headings = content.split(delimiter).map((cell) => cell.replaceAll('"', "").trim().toLowerCase());
    if (headings.includes("start") || headings.includes("line")) return { headings, delimiter, line };
  }
  return undefined;
}

/** The rows under the headings, without empty ones. */
export function parseRows(text: string): Row[] {
  const found = findHeadings(text);
  if (!found) return [];
  const { headings, delimiter, line } = found;
  const lines = text.split("\n").slice(line + 1);
  // Whisper's TSV does not quote, so a quotation mark there is part of the text.
  const isUnquoted = delimiter === "\t" && headings.includes("text");
  const table = isUnquoted
    ? lines.map((row) => row.split("\t"))
    : dsvFormat(delimiter).parseRows(lines.join("\n"));
  let nextLine = line + 1;
  return table.flatMap((cells) => {
    const rowLine = nextLine;
    nextLine += cells.join("").split("\n").length;
    if (cells.every((content) => content.trim() === "")) return [];
    const cell = (heading: string) => cells[headings.indexOf(heading)]?.trim();
    const number = (heading: string) => {
      const value = parseClock(cell(heading) ?? "");
      if (!Number.isNaN(value)) return value;
      throw problemAt(rowLine, `cannot read the ${heading} ${quoted(cell(heading) ?? "")}`);
    };
    return [{ cell, number }];
  });
}
