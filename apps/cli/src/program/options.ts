// Options that several commands have.
import { STORY_FORMATS } from "@storyseam/formats";
import { GENRES } from "@storyseam/segmenter";
import { InvalidArgumentError, Option } from "commander";

export const transcript: Option = new Option(
  "--transcript <file>",
  "the audio's transcript (default: the one with the same stem)",
);
export const noTranscript: Option = new Option("--no-transcript", "use the audio alone");
export const stories: Option = new Option(
  "--stories <file>",
  "a result, chapter file or show notes (default: the saved edits, or the chapters inside)",
);
export const storyFormat: Option = new Option(
  "-f, --format <format>",
  "what to write (default: by the extension of --out, or a table)",
).choices(STORY_FORMATS.map(({ name }) => name));
export const reportFormat: Option = new Option("-f, --format <format>", "what to print")
  .choices(["table", "json"])
  .default("table");
export const outFile: Option = new Option("-o, --out <file>", "the file to write (default: standard output)");

/** `--out` for a command that has nothing to print, so that a dash would only make a file of that name. */
export function requiredOut(kind: "file" | "folder", description: string): Option {
  return new Option(`-o, --out <${kind}>`, description).makeOptionMandatory().argParser((path) => {
    if (path === "-") throw new InvalidArgumentError(`It must be a ${kind}, not standard output.`);
    return path;
  });
}

export const force: Option = new Option("--force", "replace files that exist, but never an input");
export const model: Option = new Option(
  "--model <model>",
  'a file that train wrote, or "bundled" (default: bundled)',
);
export const genre: Option = new Option(
  "--genre <genre>",
  "the kind of speech (default: chosen from the recording)",
).choices(GENRES);
export const encoding: Option = new Option(
  "--encoding <name>",
  "of text files, such as gb18030 or big5 (default: detected)",
);
export const tracker: Option = new Option("--tracker <name>", "the pitch tracker")
  .choices(["yin", "pitchfinder", "praat"])
  .default("yin");
export const noCache: Option = new Option("--no-cache", "decode afresh, and keep nothing for later runs");
export const PAPERS = ["pitch-reset", "word-prosody"] as const;
export const recipe: Option = new Option("--recipe <name>", "the candidates and features to use").choices([
  "default",
  ...PAPERS,
]);
