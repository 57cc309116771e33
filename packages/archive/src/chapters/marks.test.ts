import { join } from "node:path";
import { STORY_FORMATS, writeStories } from "@storyseam/formats";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../testing/folders.ts";
import { chaptersOfMarks, readMarks, storiesOfMarks } from "./marks.ts";

const stories = ["Rain", "道路", "Sport"].map((title, at) => ({
  start: 60 * at,
  end: 60 * at + 60,
  title,
  confidence: 1,
}));

async function chaptersOf(text: string, seconds = 180) {
  const marks = await readMarks(join(scratchFolder({ marks: text }), "marks"), {});
  return chaptersOfMarks(marks, await storiesOfMarks(marks, seconds));
}

test.for(STORY_FORMATS.map(({ name }) => name).filter((name) => name !== "table"))(
  "chapters from %s have the lead once",
  async (format) => {
    const chapters = await chaptersOf(
      writeStories({ version: 1, language: "en", duration: 180, stories }, format),
    );
    expect(chapters.map(({ title }) => title)).toEqual(["Rain", "道路", "Sport"]);
    expect(chapters[1].start).toBeCloseTo(format === "youtube" ? 59 : 59.75, 1);
    expect(chapters[2].end).toBe(180);
  },
);

test("a first chapter that starts late keeps its place", async () => {
  const chapters = await chaptersOf("30.000000\t60.000000\tRain\n60.000000\t90.000000\tRoads\n");
  expect(chapters.map(({ start, title }) => [start, title])).toEqual([
    [0, "Chapter 1"],
    [29.75, "Rain"],
    [59.75, "Roads"],
  ]);
});

test("marks that cannot belong to the audio are refused", async () => {
  await expect(chaptersOf('{"unit":"second","boundaries":[200]}')).rejects.toThrow(
    "marks: a story starts at 00:03:20.000, but the recording ends at 00:03:00.000",
  );
  await expect(chaptersOf('{"unit":"line","boundaries":[2]}')).rejects.toThrow("count lines");
});
