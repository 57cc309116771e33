// Inputs of any size, kept in the scratch folder. The speech is from bulletins that no model was trained or tuned on.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describeAudio } from "@storyseam/audio/node";
import type { Word } from "@storyseam/core";
import { readTranscript } from "@storyseam/formats";
import { type Bench, corpus } from "./bench.ts";
import { execute } from "./programs.ts";

export const HOUR = 3600;

const ENCODINGS = {
  wav: ["-ar", "16000", "-ac", "1"],
  mp3: ["-ar", "44100", "-ac", "2", "-b:a", "128k"],
};

/** A file in the scratch folder, made unless an earlier case or run has made it. */
async function kept(bench: Bench, name: string, make: (path: string) => unknown): Promise<string> {
  const [path, draft] = [name, `draft-${name}`].map((file) => join(bench.scratch, file));
  if (!existsSync(path)) {
    await make(draft);
    renameSync(draft, path);
  }
  return path;
}

function bulletins(bench: Bench): string[] {
  const folder = corpus(bench, "news-en-audio/unlabelled");
  const names = readdirSync(folder).filter((name) => name.endsWith(".mp3"));
  return names.sort().map((name) => join(folder, name));
}

/** The bulletins end to end, over and over: 16 kHz mono WAV, or 44.1 kHz stereo MP3. */
export function speech(bench: Bench, fullSeconds: number, format: "wav" | "mp3"): Promise<string> {
  const seconds = Math.ceil(fullSeconds * bench.scale);
  return kept(bench, `speech-${seconds}.${format}`, async (path) => {
    const ffmpeg = ["ffmpeg", "-v", "error", "-y"];
    const once = await kept(bench, `bulletins.${format}`, (joined) => {
      const files = bulletins(bench);
      const inputs = files.flatMap((file) => ["-i", file]);
      const joining = ["-filter_complex", `concat=${files.length}:0:1`, "-vn"];
      execute([...ffmpeg, ...inputs, ...joining, ...ENCODINGS[format], joined]);
    });
    execute([...ffmpeg, "-stream_loop", "-1", "-i", once, "-t", `${seconds}`, "-c", "copy", path]);
  });
}

/** The recognised words of `speech`, utterance by utterance, without end. They have no punctuation. */
async function* utterances(bench: Bench): AsyncGenerator<Word[]> {
  const lengths = new Map<string, number>();
  for (let offset = 0; ; ) {
    for (const audio of bulletins(bench)) {
      const transcript = readTranscript(readFileSync(audio.replace(/mp3$/, "json")));
      for (const { words = [] } of transcript.kind === "timed" ? transcript.cues : []) {
        yield words.map(({ text, start, end }) => ({ text, start: start + offset, end: end + offset }));
      }
      const seconds = lengths.get(audio) ?? (await describeAudio(audio)).seconds;
      lengths.set(audio, seconds);
      offset += seconds;
    }
  }
}

const textOf = (words: Word[]) => words.map(({ text }) => text).join(" ");

/** The transcript of `speech`, as Whisper JSON with word times. Its stem differs, so it is not paired unasked. */
export function timedTranscript(bench: Bench, fullSeconds: number): Promise<string> {
  const seconds = Math.ceil(fullSeconds * bench.scale);
  return kept(bench, `transcript-${seconds}.json`, async (path) => {
    const segments = [];
    for await (const all of utterances(bench)) {
      const words = all.filter(({ end }) => end <= seconds);
      if (words.length === 0) break;
      segments.push({
        start: words[0].start,
        end: words[words.length - 1].end,
        text: textOf(words),
        words: words.map(({ text, start, end }) => ({ word: ` ${text}`, start, end })),
      });
    }
    const toCentisecond = (_: string, value: unknown) =>
      typeof value === "number" ? +value.toFixed(2) : value;
    writeFileSync(path, JSON.stringify({ language: "en", segments }, toCentisecond));
  });
}

/** Untimed text: each utterance as a sentence on its own line, or all on one line with no punctuation. */
export function plainText(
  bench: Bench,
  fullWordCount: number,
  form: "sentences" | "unbroken",
): Promise<string> {
  const wordCount = Math.ceil(fullWordCount * bench.scale);
  return kept(bench, `${form}-${wordCount}.txt`, async (path) => {
    const pieces: string[] = [];
    let left = wordCount;
    for await (const words of utterances(bench)) {
      pieces.push(textOf(words.slice(0, left)), form === "sentences" ? ".\n" : " ");
      left -= words.length;
      if (left <= 0) break;
    }
    writeFileSync(path, pieces.join(""));
  });
}

/** A folder of the first programmes of `news-zh/train`, with their references. */
export function labelledTexts(bench: Bench, fullCount: number): Promise<string> {
  const count = Math.ceil(fullCount * bench.scale);
  return kept(bench, `labelled-${count}`, (folder) => {
    const source = corpus(bench, "news-zh/train");
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(source)
      .sort()
      .slice(0, 2 * count)) {
      copyFileSync(join(source, name), join(folder, name));
    }
  });
}

/** A reference for `speech` with a story each two minutes, for the commands that are given their stories. */
export function storiesOf(bench: Bench, fullSeconds: number): Promise<string> {
  const count = Math.ceil((fullSeconds * bench.scale) / 120);
  const boundaries = Array.from({ length: count - 1 }, (_, at) => 120 * (at + 1));
  return kept(bench, `stories-${count}.ref.json`, (path) =>
    writeFileSync(path, JSON.stringify({ unit: "second", boundaries })),
  );
}

/** A folder of the first six recordings of `reading-zh-audio/train`, each there several times. */
export function labelledReadings(bench: Bench, fullCopyCount: number): Promise<string> {
  const copyCount = Math.ceil(fullCopyCount * bench.scale);
  return kept(bench, `readings-${copyCount}`, (folder) => {
    const source = corpus(bench, "reading-zh-audio/train");
    mkdirSync(folder, { recursive: true });
    // Each is three files: audio, a transcript and a reference.
    for (const name of readdirSync(source)
      .sort()
      .slice(0, 3 * 6)) {
      for (let copy = 0; copy < copyCount; copy++)
        copyFileSync(join(source, name), join(folder, `${copy}-${name}`));
    }
  });
}
