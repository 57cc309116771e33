import { type Reference, StoryseamError } from "@storyseam/core";
import * as v from "valibot";
import { parseClock } from "../syntax/clock.ts";
import { readCueBlocks, withoutMarkup } from "../syntax/cue-blocks.ts";
import { parseRows } from "../syntax/delimited.ts";
import { type JsonObject, validated } from "../syntax/json.ts";
import { problemAt, quoted } from "../syntax/problem.ts";
import { stampedLine } from "../syntax/stamps.ts";
import { parseTextGrid, STORY_TIER } from "../syntax/textgrid.ts";
import { elementsNamed, parseXml, timeAttribute } from "../syntax/xml.ts";
import { type ChapterMark, referenceOfChapters } from "./marks.ts";

/** A YouTube description or other show notes: each line with a time stamp at one end. */
export function readShowNotes(text: string): ChapterMark[] {
  return text.split("\n").flatMap((line) => {
    const stamp = stampedLine(line);
    return stamp ? [{ start: stamp.seconds, title: stamp.after || stamp.before }] : [];
  });
}

/** The headings of our Markdown export. */
export function readMarkdownHeadings(text: string): ChapterMark[] {
  const headings = text.split("\n").filter((line) => line.startsWith("## "));
  const marks = readShowNotes(headings.join("\n"));
  if (marks.length < headings.length) throw new StoryseamError("its headings have no times");
  return marks.map(({ start, title }) => ({ start, title: title.replace(/\\([!-/:-@[-`{-~])/g, "$1") }));
}

export function readPodcastChapters(json: JsonObject): ChapterMark[] {
  const chapter = v.object({
    startTime: v.pipe(v.number(), v.finite(), v.minValue(0)),
    title: v.nullish(v.string(), ""),
    toc: v.nullish(v.boolean(), true),
  });
  // A chapter outside the table of contents only changes the picture.
  return validated(json, v.object({ chapters: v.array(chapter) }))
    .chapters.filter(({ toc }) => toc)
    .map(({ startTime, title }) => ({ start: startTime, title }));
}

export function readPodlove(text: string): ChapterMark[] {
  return elementsNamed(parseXml(text), "chapter").map((chapter) => ({
    start: timeAttribute(chapter, "start", text),
    title: chapter.attributes.title ?? "",
  }));
}

/** Chapters nested inside another are left out. */
export function readWebVttChapters(text: string): ChapterMark[] {
  let covered = -1;
  return [...readCueBlocks(text)]
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .flatMap(({ start, end, lines }) => {
      if (end <= covered) return [];
      covered = end;
      return [{ start, end, title: withoutMarkup(lines.join(" ")) }];
    });
}

export function readAudacityLabels(text: string): ChapterMark[] {
  const marks: ChapterMark[] = [];
  text.split("\n").forEach((row, line) => {
    // A backslash opens a label's frequency range.
    if (row.trim() === "" || row.startsWith("\\")) return;
    const [from, to = "", ...title] = row.trim().split("\t");
    const [start, end] = [parseClock(from.trim()), parseClock(to.trim())];
    if (!Number.isNaN(start + end)) marks.push({ start, end, title: title.join(" ") });
    else if (marks.length > 0 || row.includes("\t")) {
      throw problemAt(line, `${quoted(row)} is not a start, an end and a label between tabs`);
    }
  });
  return marks;
}

/** The tier named for stories, or else the only tier. */
export function readTextGridStories(text: string): ChapterMark[] {
  const tiers = parseTextGrid(text);
  const tier = tiers.find(({ name }) => STORY_TIER.test(name)) ?? (tiers.length === 1 ? tiers[0] : undefined);
  if (!tier) throw new StoryseamError('the TextGrid has no tier named "stories"');
  // Where some intervals have titles, the others are the gaps between stories.
  const titled = tier.intervals.filter((interval) => interval.text.trim() !== "");
  return (titled.length > 0 ? titled : tier.intervals).map(({ start, end, text: title }) => ({
    start,
    end,
    title,
  }));
}

/** Columns `title` and `start`, or `line` (from 1) for untimed text. */
export function readCsvReference(text: string): Reference {
  const rows = parseRows(text);
  // Takes off the apostrophe that keeps a spreadsheet from reading a formula.
  const titles = rows.map((row) => (row.cell("title") ?? "").replace(/^'(?='*[=+@-])/, ""));
  if (rows.length === 0 || rows[0].cell("start") !== undefined) {
    return referenceOfChapters(rows.map((row, at) => ({ start: row.number("start"), title: titles[at] })));
  }
  const boundaries = rows.slice(1).map((row) => Math.max(0, Math.floor(row.number("line")) - 1));
  if (boundaries.some((line, at) => line < boundaries[at - 1]))
    throw new StoryseamError("its lines are out of order");
  return { unit: "line", boundaries, titles };
}
