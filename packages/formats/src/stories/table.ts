import type { Segmentation } from "@storyseam/core";
import { shortClock } from "../syntax/clock.ts";
import { oneLine } from "../syntax/prose.ts";
import { outline } from "./outline.ts";

/** These would reorder the rest of the row. */
const BIDI_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** A table for a terminal. The title comes last, so that no width of character can shift a column. */
export function writeTable({ stories, duration }: Segmentation): string {
  const header = ["#", ...(duration === null ? ["Line"] : ["Start", "Length"]), "Confidence"];
  const entries = outline(stories);
  const rows = entries.map(({ number, story: { start, end, line = 0, column, confidence } }) => [
    number,
    ...(start === null || end === null
      ? [column ? `${line + 1}:${column + 1}` : String(line + 1)]
      : [shortClock(start), shortClock(Math.max(0, Math.floor(end) - Math.floor(start)))]),
    confidence.toFixed(2),
  ]);
  const widths = header.map((name, at) =>
    rows.reduce((most, row) => Math.max(most, row[at].length), name.length),
  );
  const titles = [
    "Title",
    ...entries.map(
      ({ story, isSubTopic }) => (isSubTopic ? "  " : "") + oneLine(story.title.replace(BIDI_CONTROLS, "")),
    ),
  ];
  return [header, ...rows]
    .map((row, index) => [...row.map((cell, at) => cell.padStart(widths[at])), titles[index]].join("  "))
    .map((row) => `${row.trimEnd()}\n`)
    .join("");
}
