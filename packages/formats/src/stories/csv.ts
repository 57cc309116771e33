import type { Segmentation, Story } from "@storyseam/core";
import { oneLine } from "../syntax/prose.ts";

type Column = [heading: string, cell: (story: Story, at: number) => string | number | undefined];

/** With a byte order mark, without which Excel garbles Chinese. */
export function writeCsv(segmentation: Segmentation): string {
  const columns: Column[] = [
    ["story", (_, at) => at + 1],
    ...placeColumns(segmentation),
    ["confidence", ({ confidence }) => confidence.toFixed(3)],
    ["title", ({ title }) => textCell(title)],
  ];
  const headings = columns.map(([heading]) => heading);
  const rows = segmentation.stories.map((story, at) => columns.map(([, cell]) => cell(story, at)));
  return `\ufeff${[headings, ...rows].map((row) => `${row.join(",")}\r\n`).join("")}`;
}

function placeColumns({ stories, duration }: Segmentation): Column[] {
  if (duration !== null) {
    return [
      ["start", ({ start }) => start?.toFixed(3)],
      ["end", ({ end }) => end?.toFixed(3)],
    ];
  }
  const columns: Column[] = [["line", ({ line = 0 }) => line + 1]];
  if (stories.some(({ column }) => column)) columns.push(["column", ({ column = 0 }) => column + 1]);
  return columns;
}

/** Text as a quoted cell. An apostrophe keeps a spreadsheet from running it as a formula. */
export function textCell(text: string): string {
  const safe = oneLine(text).replace(/^(?='*[=+@-])/, "'");
  return `"${safe.replaceAll('"', '""')}"`;
}
