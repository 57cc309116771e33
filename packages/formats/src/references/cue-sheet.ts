import { CUE_FRAMES_PER_SECOND, toMillisecond } from "../syntax/clock.ts";
import { problemAt, quoted } from "../syntax/problem.ts";
import type { ChapterMark } from "./marks.ts";

export function readCueSheet(text: string): ChapterMark[] {
  const tracks: (ChapterMark & { line: number })[] = [];
  text.split("\n").forEach((content, line) => {
    const [, command = "", value] = /^(\w+)\s+(.*)$/s.exec(content.trim()) ?? [];
    const track = tracks.at(-1);
    switch (command.toUpperCase()) {
      case "TRACK":
        tracks.push({ start: Number.NaN, title: "", line });
        break;
      case "FILE":
        if (track) throw problemAt(line, "the sheet points to more than one audio file");
        break;
      case "TITLE":
        if (track) track.title = value.replace(/^"(.*)"$/s, "$1");
        break;
      case "INDEX":
        if (track && /^0?1\s/.test(value)) track.start = secondsOfIndex(value, line);
    }
  });
  const unplaced = tracks.find(({ start }) => Number.isNaN(start));
  if (unplaced) throw problemAt(unplaced.line, "the track has no INDEX 01");
  return tracks;
}

function secondsOfIndex(index: string, line: number): number {
  const [, minutes, seconds, frames] = /^\d+\s+(\d{1,6}):(\d\d):(\d\d)$/.exec(index)?.map(Number) ?? [];
  if (minutes === undefined) throw problemAt(line, `cannot read the time in ${quoted(index)}`);
  return toMillisecond(minutes * 60 + seconds + frames / CUE_FRAMES_PER_SECOND);
}
