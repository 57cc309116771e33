import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { needProgram } from "../../../testing/programs.ts";
import {
  playerChapters,
  readId3Chapters,
  readReference,
  writeId3Chapters,
  writeStories,
} from "../src/index.ts";
import { AWKWARD_TITLES, LONG_PROGRAMME } from "./samples.ts";

const CHAPTERS = playerChapters(LONG_PROGRAMME);

function run(folder: string, command: string): string {
  const [program, ...args] = command.split(" ");
  return execFileSync(program, args, { cwd: folder, encoding: "utf8" });
}

function probe(folder: string, file: string) {
  const found = JSON.parse(
    run(folder, `ffprobe -v error -of json -show_chapters -show_format -show_streams ${file}`),
  );
  const chapters = found.chapters.map(
    (chapter: { start_time: string; end_time: string; tags: { title: string } }) => ({
      start: Number(chapter.start_time),
      end: Number(chapter.end_time),
      title: chapter.tags.title.trimEnd(),
    }),
  );
  return { ...found, chapters };
}

test("ffprobe reads FFmetadata", (context) => {
  needProgram(context, "ffprobe");
  const folder = scratchFolder({ "a.ffmetadata": writeStories(LONG_PROGRAMME, "ffmetadata") });
  expect(probe(folder, "a.ffmetadata").chapters).toEqual(CHAPTERS);
});

test("ffprobe finds the times of WebVTT chapters", (context) => {
  needProgram(context, "ffprobe");
  const folder = scratchFolder({ "a.vtt": writeStories(LONG_PROGRAMME, "webvtt") });
  const times = run(folder, "ffprobe -v error -of json -show_entries packet=pts_time a.vtt");
  expect(JSON.parse(times).packets.map(({ pts_time }: { pts_time: string }) => Number(pts_time))).toEqual(
    CHAPTERS.map(({ start }) => start),
  );
});

test.for([3, 4])(
  "an ID3v2.%i tag keeps its title and cover, and ffprobe reads its chapters",
  (version, context) => {
    needProgram(context, "ffmpeg");
    const old = ";FFMETADATA1\ntitle=晚间新闻\n[CHAPTER]\nTIMEBASE=1/1000\nSTART=0\nEND=500\ntitle=旧章节\n";
    const folder = scratchFolder({ "old.txt": old });
    run(folder, "ffmpeg -v error -f lavfi -i testsrc=size=64x64 -frames:v 1 cover.png");
    run(
      folder,
      `ffmpeg -v error -f lavfi -i sine=d=1 -i cover.png -i old.txt -map 0 -map 1 -map_metadata 2 -c:v copy -id3v2_version ${version} in.mp3`,
    );
    const original = readFileSync(join(folder, "in.mp3"));
    expect(readId3Chapters(original)).toEqual([{ start: 0, end: 0.5, title: "旧章节" }]);

    const withTitle = (title: string) => CHAPTERS.with(9, { ...CHAPTERS[9], title });
    const written = writeId3Chapters(original, withTitle("长".repeat(70)));
    const chapters = withTitle(version === 3 ? "长".repeat(70) : `${"长".repeat(41)}…`);
    writeFileSync(join(folder, "out.mp3"), written);
    const found = probe(folder, "out.mp3");
    expect(found.chapters).toEqual(chapters);
    expect(found.format.tags.title).toBe("晚间新闻");
    const packets = (file: string) =>
      run(folder, `ffmpeg -v error -i ${file} -map 0 -c copy -f streamhash -`);
    expect(packets("out.mp3")).toBe(packets("in.mp3"));
    expect(readId3Chapters(written)).toEqual(chapters);
  },
);

test("Praat reads a TextGrid, and we read what it saves", (context) => {
  needProgram(context, "praat");
  const folder = scratchFolder({
    "a.TextGrid": writeStories(LONG_PROGRAMME, "textgrid"),
    "list.praat": `Read from file: "a.TextGrid"
Save as short text file: "short.TextGrid"
count = Get number of intervals: 1
for i to count
  start = Get start time of interval: 1, i
  label$ = Get label of interval: 1, i
  appendInfoLine: start, tab$, label$
endfor`,
  });
  const listed = run(folder, "praat --no-pref-files --utf8 --run list.praat").trimEnd().split("\n");
  expect(listed).toEqual(LONG_PROGRAMME.stories.map(({ start, title }) => `${start}\t${title}`));
  const { titles } = readReference(readFileSync(join(folder, "short.TextGrid")));
  expect(titles?.slice(0, AWKWARD_TITLES.length)).toEqual(AWKWARD_TITLES);
});
