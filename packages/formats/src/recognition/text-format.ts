import { parseClock } from "../syntax/clock.ts";
import { hasCueTimes, readCueBlocks } from "../syntax/cue-blocks.ts";
import { findHeadings } from "../syntax/delimited.ts";
import { endsSentence } from "../syntax/prose.ts";
import { INLINE_STAMP, type StampedLine, stampedLine } from "../syntax/stamps.ts";
import { STORY_TIER } from "../syntax/textgrid.ts";
import { CTM_ROW } from "../transcripts/ctm.ts";
import { type Format, MARKDOWN_MARK } from "./formats.ts";
import { isSparse, type TimedText } from "./sparseness.ts";

/** How many lines, not counting blank ones, may stand above a format's own first line. */
const OPENING_LINES = 6;
/** YouTube's shortest chapter. Stamps that come faster mark speech. */
const SHORTEST_CHAPTER_SECONDS = 10;

const TIME_HEADING = /^(?:(?:start|begin)(?:[ _]?time)?|time(?:stamp|code)?|(?:开始)?时间|开始)$/i;
const XML_OPENING = /^<(?:\?xml|!DOCTYPE|html|Trans\b|tt\b|\w*:?chapters)/i;

/** Lines that give a format away, when one of them is among the first. */
const OPENINGS: [RegExp, Format][] = [
  [/^;FFMETADATA/, "ffmetadata"],
  [/^<(?:DOCSET|ASR)[\s>]/i, "tdt-tokens"],
  [/^<BOUNDSET[\s>]/i, "tdt-boundaries"],
  [/^# +(?:Start +Length|Line) +Confidence +Title$/, "table"],
  [/^(?:#EXTM3U|ffconcat |\[playlist\]$)/, "playlist"],
  [/^\[Script Info\]$/, "ass"],
  [/^\d+[.,]\d+\t\d+[.,]\d+(?:\t|$)/, "audacity"],
];

/** The format of any text but JSON, from its head. */
export function textFormat(head: string): Format {
  const lines = head
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const opening = lines.slice(0, OPENING_LINES);
  if (opening.includes(MARKDOWN_MARK)) return "markdown";
  if (opening.some((line) => line.startsWith("WEBVTT"))) return webVttFormat(head, opening);
  if (opening.some((line) => /^(?:Object class = )?"TextGrid"/.test(line))) return textGridFormat(head);
  const opened = OPENINGS.find(([pattern]) => opening.some((line) => pattern.test(line)));
  if (opened) return opened[1];
  if (opening.some((line) => XML_OPENING.test(line))) return xmlFormat(head);
  if (lines.some((line) => /^TRACK\s+\d+\s+AUDIO$/i.test(line))) return "cue";
  if (lines.some(hasCueTimes)) return "subtitles";

  const headings = findHeadings(head)?.headings ?? [];
  if (headings.includes("title")) return "csv";
  if (["start", "end", "text"].every((heading) => headings.includes(heading))) return "whisper-table";
  if (isTableOfTimes(lines)) return "untitled-table";
  const rows = lines.filter((line) => !line.startsWith(";;"));
  if (rows.length > 0 && rows.filter((row) => CTM_ROW.test(row)).length > rows.length / 2) return "ctm";
  return isLrc(lines) ? "lrc" : stampedFormat(lines, head);
}

/** Under other headings, the rows would pass for speech, or for show notes whose titles begin with a comma. */
function isTableOfTimes([headings, ...rows]: string[]): boolean {
  if (rows.length === 0) return false;
  const delimiter = /[;\t]/.exec(headings)?.[0] ?? ",";
  const cellsOf = (row: string) => row.split(delimiter).map((cell) => cell.replaceAll('"', "").trim());
  const column = cellsOf(headings).findIndex((heading) => TIME_HEADING.test(heading));
  return (
    column >= 0 && rows.slice(0, OPENING_LINES).every((row) => parseClock(cellsOf(row)[column] ?? "") >= 0)
  );
}

function xmlFormat(head: string): Format {
  if (/<Trans[\s>]/.test(head)) return "transcriber";
  return head.includes("podlove.org/simple-chapters") ? "podlove" : "xml";
}

function textGridFormat(head: string): Format {
  const firstTier = /"IntervalTier"\s*(?:name\s*=\s*)?"([^"]*)"/.exec(head)?.[1] ?? "";
  return STORY_TIER.test(firstTier) ? "textgrid-stories" : "textgrid";
}

function webVttFormat(head: string, opening: string[]): Format {
  if (opening.some((line) => /^(?:WEBVTT\b.{0,99}|Kind: ?)\bchapters$/i.test(line))) return "webvtt-chapters";
  // Without its last line, which may be cut short.
  const blocks = [...readCueBlocks(head.slice(0, head.lastIndexOf("\n") + 1))];
  const marks = blocks.map(({ start, lines }) => ({ start, text: lines.join(" ") }));
  const isPartition = blocks.every(({ start }, at) => Math.abs(start - (blocks[at - 1]?.end ?? 0)) <= 1);
  const hasVoices = marks.some(({ text }) => text.startsWith("<v"));
  return isPartition && !hasVoices && areTitles(marks) ? "webvtt-chapters" : "subtitles";
}

function areTitles(marks: TimedText[]): boolean {
  const statements = marks.filter(({ text }) => endsSentence(text) && !/[?？]$/.test(text));
  return statements.length <= marks.length / 2 && arePacedAsChapters(marks);
}

function arePacedAsChapters(marks: TimedText[]): boolean {
  if (marks.length < 2) return false;
  const meanSeconds = (marks[marks.length - 1].start - marks[0].start) / (marks.length - 1);
  return meanSeconds >= SHORTEST_CHAPTER_SECONDS && isSparse(marks);
}

function isLrc(lines: string[]): boolean {
  const hasTag = lines.some((line) => /^\[(?:ti|ar|al|by|offset):/i.test(line));
  const stamp = hasTag ? /^\[\d+:\d+(?:[.:,]\d+)?\]/ : /^\[\d+:\d+[.,]\d+\]/;
  return lines.slice(0, hasTag ? undefined : OPENING_LINES * 2).some((line) => stamp.test(line));
}

function stampedFormat(lines: string[], head: string): Format {
  const byLine = lines.map(stampedLine);
  const stamps = byLine.filter((stamp) => stamp !== undefined);
  const hasRun = byLine.some((stamp, at) => stamp && byLine[at + 1] && byLine[at + 2]);
  const isRegular =
    stamps.length >= 2 && (hasRun || stamps.length >= lines.length / 5 || stamps[0].seconds === 0);
  // In a list shaped like our own export, even whole sentences are titles.
  const isYouTubeList = stamps.length === lines.length && stamps.length >= 3 && head.startsWith("00:00 ");
  if (isRegular && areShowNotes(byLine, stamps, isYouTubeList)) return "show-notes";
  const inlineStamps = (head.split(INLINE_STAMP).length - 1) / 2;
  return isRegular || inlineStamps >= 2 || byLine[0]?.isBracketed ? "stamped-text" : "plain-text";
}

function areShowNotes(
  byLine: (StampedLine | undefined)[],
  stamps: StampedLine[],
  isYouTubeList: boolean,
): boolean {
  // In a transcript, a stamp that stands alone or after a name heads the lines below it.
  const headings = byLine.filter(
    (stamp, at) => stamp?.after === "" && at + 1 < byLine.length && !byLine[at + 1],
  );
  if (headings.length > stamps.length / 2 || stamps.every(({ isBracketed }) => isBracketed)) return false;
  if (stamps.some(({ before, after }) => before && after)) return false;
  const marks = stamps.map(({ seconds, before, after }) => ({ start: seconds, text: before || after }));
  return isYouTubeList ? arePacedAsChapters(marks) : areTitles(marks);
}
