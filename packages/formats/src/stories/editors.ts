import type { Chapter } from "../chapter.ts";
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
