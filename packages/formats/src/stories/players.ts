import { StoryseamError } from "@storyseam/core";
import type { Chapter } from "../chapter.ts";
import { WEBVTT_CHAPTERS_MARK } from "../recognition/formats.ts";
import { CUE_FRAMES_PER_SECOND, fullClock, padded, shortClock } from "../syntax/clock.ts";
import { escapeMarkup } from "../syntax/markup.ts";
import { oneLine } from "../syntax/prose.ts";
import { webVttCue } from "../transcripts/write.ts";

const YOUTUBE_LEAST_CHAPTERS = 3;
const YOUTUBE_LEAST_SECONDS = 10;
const CUE_MOST_TRACKS = 99;

/** YouTube ignores a list that breaks its rules without a word, so such a list is refused here. */
export function writeYouTube(chapters: Chapter[]): string {
  if (chapters.length < YOUTUBE_LEAST_CHAPTERS) {
    throw new StoryseamError(
      `YouTube needs at least ${YOUTUBE_LEAST_CHAPTERS} chapters, not ${chapters.length}; ask for a count of ${YOUTUBE_LEAST_CHAPTERS} or more`,
    );
  }
  const short = chapters.findIndex(
    ({ start, end }) => Math.floor(end) - Math.floor(start) < YOUTUBE_LEAST_SECONDS,
  );
  if (short >= 0) {
    throw new StoryseamError(
      `YouTube needs chapters of at least ${YOUTUBE_LEAST_SECONDS} s, and chapter ${short + 1} is shorter; set a minimum length of ${YOUTUBE_LEAST_SECONDS + 1} s`,
    );
  }
  return chapters.map(({ start, title }) => `${shortClock(start)} ${title}\n`).join("");
}

export function writePodcastChapters(chapters: Chapter[]): string {
  const list = chapters.map(({ start, end, title }) => ({ startTime: start, endTime: end, title }));
  return `${JSON.stringify({ version: "1.2.0", chapters: list }, null, 2)}\n`;
}

export function writePodlove(chapters: Chapter[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<psc:chapters version="1.2" xmlns:psc="http://podlove.org/simple-chapters">',
    ...chapters.map(
      ({ start, title }) =>
        `  <psc:chapter start="${fullClock(start)}" title="${escapeMarkup(title).replaceAll('"', "&quot;")}"/>`,
    ),
    "</psc:chapters>\n",
  ].join("\n");
}

export function writeWebVttChapters(chapters: Chapter[]): string {
  const cues = chapters.map(
    (chapter, at) => `\n${at + 1}\n${webVttCue({ ...chapter, text: chapter.title })}`,
  );
  return `${WEBVTT_CHAPTERS_MARK}\n${cues.join("")}`;
}

/** Chapters as ffmpeg reads them, with their times as given. */
export function writeFfmetadata(chapters: Chapter[]): string {
  const sections = chapters.map(({ start, end, title }) => {
    // ffmpeg 5 joins the next line to one that ends in a backslash, even an escaped one.
    const escaped = title.replace(/[=;#\\]/g, "\\$&").replace(/\\$/, "\\ ");
    const [from, to] = [start, end].map((seconds) => Math.round(seconds * 1000));
    return `\n[CHAPTER]\nTIMEBASE=1/1000\nSTART=${from}\nEND=${to}\ntitle=${escaped}\n`;
  });
  return `;FFMETADATA1\n${sections.join("")}`;
}

export function writeCueSheet(chapters: Chapter[], audioName = "audio.wav"): string {
  if (chapters.length > CUE_MOST_TRACKS) {
    throw new StoryseamError(`a CUE sheet holds at most ${CUE_MOST_TRACKS} tracks, not ${chapters.length}`);
  }
  // The format has no way to escape a quote.
  const inQuotes = (text: string) => `"${oneLine(text).replaceAll('"', "'")}"`;
  const tracks = chapters.map(({ start, title }, at) => {
    const frames = Math.round(start * CUE_FRAMES_PER_SECOND);
    const seconds = Math.floor(frames / CUE_FRAMES_PER_SECOND);
    const index = [Math.floor(seconds / 60), seconds % 60, frames % CUE_FRAMES_PER_SECOND].map((part) =>
      padded(part),
    );
    return `  TRACK ${padded(at + 1)} AUDIO\n    TITLE ${inQuotes(title)}\n    INDEX 01 ${index.join(":")}\n`;
  });
  return `FILE ${inQuotes(audioName)} ${/\.mp3$/i.test(audioName) ? "MP3" : "WAVE"}\n${tracks.join("")}`;
}
