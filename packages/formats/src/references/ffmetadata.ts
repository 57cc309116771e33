import { problemAt } from "../syntax/problem.ts";
import type { ChapterMark } from "./marks.ts";

/** Without a `TIMEBASE`, ffmpeg counts nanoseconds. */
const DEFAULT_TIME_BASE = "1/1000000000";

export function readFfmetadata(text: string): ChapterMark[] {
  const chapters: { line: number; fields: Map<string, string> }[] = [];
  let fields: Map<string, string> | undefined;
  const lines = text.split("\n");
  for (let line = 0; line < lines.length; line++) {
    let entry = lines[line].trimStart();
    while (escapesLineEnd(lines[line]) && line + 1 < lines.length) entry += `\n${lines[++line]}`;
    if (entry.startsWith("[")) {
      fields = entry.trim() === "[CHAPTER]" ? new Map() : undefined;
      if (fields) chapters.push({ line, fields });
    }
    const [, key, value] = /^(\w+) ?=(.*)$/s.exec(entry) ?? [];
    if (key) fields?.set(key.toLowerCase(), value.replace(/\\(.)/gs, "$1"));
  }
  return chapters.map(({ line, fields: chapter }) => {
    const [ticks, perSeconds] = (chapter.get("timebase") ?? DEFAULT_TIME_BASE).split("/").map(Number);
    const [start, end] = ["start", "end"].map((key) => (Number(chapter.get(key)) * ticks) / perSeconds);
    if (!Number.isFinite(start)) throw problemAt(line, "the chapter has no valid START and TIMEBASE");
    return { start, end, title: chapter.get("title") ?? "" };
  });
}

function escapesLineEnd(line: string): boolean {
  let backslashes = 0;
  while (line[line.length - 1 - backslashes] === "\\") backslashes++;
  return backslashes % 2 === 1;
}
