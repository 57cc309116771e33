import { Command, Option } from "commander";
import { version } from "../package.json";
import * as shared from "./options.ts";
import { aboveZero, countingNumber, oneOrTwo, wholeNumber, zeroOrMore } from "./options.ts";

// biome-ignore lint/suspicious/noExplicitAny: commander does not type the arguments that it passes on
type Action = (...args: any[]) => Promise<void>;

/** A command's code is loaded only when it runs, so that `--help` and each other command start quickly. */
function lazily(load: () => Promise<{ run: Action }>): Action {
  return async (...args) => (await load()).run(...args);
}

function examples(...calls: string[]): string {
  return `\nExample${calls.length > 1 ? "s" : ""}:\n${calls.map((call) => `  storyseam ${call}`).join("\n")}`;
}

export function createProgram(): Command {
  const program = new Command("storyseam")
    .description("Finds where one story ends and the next begins in long speech.")
    .version(version)
    .option("--debug", "show the stack trace of a failure")
    .addHelpText("after", examples("segment news.mp3", "segment --help"))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll("\n", " ")}\n`) })
    .exitOverride();
  addSegment(program);
  addChapterCommands(program);
  addFileCommands(program);
  addModelCommands(program);
  return program;
}

function addSegment(program: Command): void {
  program
    .command("segment")
    .description("find the stories in a recording, or in every recording of a folder")
    .argument("<input>", "audio, video, a transcript, a folder, or - for standard input")
    .addOption(shared.transcript)
    .addOption(shared.noTranscript)
    .addOption(shared.storyFormat)
    .option("-o, --out <path>", "the file or folder to write to (default: standard output)")
    .addOption(shared.force)
    .option("--count <number>", "exactly this many stories", countingNumber)
    .addOption(
      new Option("--per-hour <number>", "this many stories an hour").argParser(aboveZero).conflicts("count"),
    )
    .option("--min-length <seconds>", "the shortest story; in lines for untimed text", zeroOrMore)
    .option("--max-length <seconds>", "the longest story; in lines for untimed text", aboveZero)
    .option("--depth <levels>", "2 for sub-topics within the stories", oneOrTwo)
    .addOption(shared.genre)
    .addOption(shared.model)
    .addOption(shared.encoding)
    .addOption(shared.tracker)
    .addOption(shared.noCache)
    .addHelpText(
      "after",
      examples(
        "segment news.mp3",
        "segment talk.m4a --transcript talk.en.srt --count 8 --format youtube",
        "segment recordings --out results",
      ),
    )
    .action(lazily(() => import("./commands/segment.ts")));
}

function addChapterCommands(program: Command): void {
  program
    .command("embed")
    .description("copy audio with chapters inside, without re-encoding it")
    .argument("<audio>", "MP3; or with ffmpeg M4A, M4B, MP4, Ogg or MKV")
    .requiredOption("--stories <file>", "a result, chapter file, show notes, or other audio with chapters")
    .requiredOption("-o, --out <file>", "the copy to write")
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addHelpText("after", examples("embed news.mp3 --stories news.stories.json --out chaptered.mp3"))
    .action(lazily(() => import("./commands/embed.ts")));

  program
    .command("split")
    .description("write an audio file and a transcript for each story")
    .argument("<audio>", "audio or video")
    .addOption(shared.stories)
    .requiredOption("-o, --out <folder>", "the folder to write to")
    .addOption(shared.transcript)
    .addOption(shared.noTranscript)
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addHelpText("after", examples("split news.mp3 --stories news.stories.json --out pieces"))
    .action(lazily(() => import("./commands/split.ts")));

  program
    .command("snap")
    .description("move existing marks to where speech begins")
    .argument("<file>", "audio, video or a timed transcript")
    .addOption(shared.stories)
    .addOption(shared.transcript)
    .addOption(shared.noTranscript)
    .addOption(shared.storyFormat)
    .option("-o, --out <file>", "the file to write (default: standard output)")
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addHelpText("after", examples("snap talk.mp3 --stories notes.txt --out talk.chapters.json"))
    .action(lazily(() => import("./commands/snap.ts")));
}

function addFileCommands(program: Command): void {
  program
    .command("inspect")
    .description("show what is understood of a file")
    .argument("<file>", "audio, a transcript, a file of stories, or - for standard input")
    .addOption(shared.reportFormat)
    .addOption(shared.encoding)
    .addHelpText("after", examples("inspect news.srt --format json"))
    .action(lazily(() => import("./commands/inspect.ts")));

  program
    .command("prosody")
    .description("print the pitch and intensity of audio, each 10 ms")
    .argument("<audio>", "audio, video, or - for standard input")
    .addOption(
      new Option(
        "-f, --format <format>",
        "what to write (default: by the extension of --out, or csv)",
      ).choices(["csv", "json"]),
    )
    .option("-o, --out <file>", "the file to write (default: standard output)")
    .addOption(shared.force)
    .addOption(shared.tracker)
    .addHelpText("after", examples("prosody news.wav --out news.csv"))
    .action(lazily(() => import("./commands/prosody.ts")));
}

function addModelCommands(program: Command): void {
  program
    .command("train")
    .description("train a model on recordings whose stories are known")
    .argument("<folders...>", "one for each corpus; where it has train/, only that is read")
    .requiredOption("-o, --out <file>", "the model to write")
    .option("--from <model>", 'adapt this model file, or "bundled", to the recordings')
    .option("--seed <number>", "for the random choices of training", wholeNumber)
    .addOption(shared.noTranscript)
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addOption(shared.noCache)
    .addHelpText("after", examples("train episodes --from bundled --out show.model.json"))
    .action(lazily(() => import("./commands/train.ts")));

  program
    .command("evaluate")
    .description("score a model, or saved results, against known stories")
    .argument("<folder>", "recordings with their references")
    .addOption(
      new Option("--found <folder>", "score the .stories.json files in this folder").conflicts([
        "model",
        "genre",
        "givenCount",
      ]),
    )
    .option(
      "--tolerance <seconds>",
      "how far off a boundary may be; in lines for untimed text (default: 15 s, or 0 lines)",
      zeroOrMore,
    )
    .option("--given-count", "tell the model how many stories each reference has")
    .addOption(shared.model)
    .addOption(shared.genre)
    .addOption(shared.noTranscript)
    .addOption(shared.reportFormat)
    .addOption(shared.encoding)
    .addOption(shared.noCache)
    .addHelpText(
      "after",
      examples("evaluate episodes --tolerance 30", "evaluate episodes --found results --format json"),
    )
    .action(lazily(() => import("./commands/evaluate.ts")));
}
