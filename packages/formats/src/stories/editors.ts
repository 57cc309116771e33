import type { Segmentation } from "@storyseam/core";
import type { Chapter } from "../chapter.ts";
import { oneLine } from "../syntax/prose.ts";
import { writeTextGrid } from "./textgrid.ts";

export function writeAudacityLabels(chapters: Chapter[]): string {
  return chapters
    .map(({ start, end, title }) => `${start.toFixed(6)}\t${end.toFixed(6)}\t${title}\n`)
    .join("");
}

export function writeStoryTier(chapters: Chapter[]): string {
  const intervals = chapters.map(({ start, end, title }) => ({ start, end, text: title }));
  return writeTextGrid([{ name: "stories", intervals }], { duration: chapters.at(-1)?.end ?? 0 });
}

/** With a byte order mark, without which Excel garbles Chinese. */
export function writeCsv({ stories, duration }: Segmentation): string {
  const hasColumns = stories.some(({ column }) => column);
  const headings = [
    "story",
    ...(duration === null ? ["line", ...(hasColumns ? ["column"] : [])] : ["start", "end"]),
    "confidence",
    "title",
  ];
  const rows = stories.map(({ start, end, line = 0, column = 0, confidence, title }, at) => [
    String(at + 1),
    ...(start === null || end === null
      ? [line + 1, ...(hasColumns ? [column + 1] : [])]
      : [start.toFixed(3), end.toFixed(3)]),
    confidence.toFixed(3),
    textCell(title),
  ]);
  return `\ufeff${[headings, ...rows].map((row) => `${row.join(",")}\r\n`).join("")}`;
}

/** An apostrophe keeps a spreadsheet from running a title as a formula. Quotes also cover semicolons. */
export function textCell(title: string): string {
  const text = oneLine(title).replace(/^(?='*[=+@-])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}
