import { type Command, InvalidArgumentError, Option } from "commander";
import * as shared from "../options.ts";
import { aboveZero, countingNumber, oneOrTwo, zeroOrMore } from "../options.ts";
import { examples, lazily } from "./declaring.ts";

/** 16-bit samples at 16 kHz for this long stay under OpenAI's limit of 25 MiB. */
const LONGEST_PIECE_SECONDS = 780;
/** Node's `fetch` gives up then. */
const LONGEST_TIMEOUT_SECONDS = 300;

function secondsBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    if (Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be from ${least} to ${most}.`);
  };
}

const SERVER = "a server with OpenAI's transcription API; its key is OPENAI_API_KEY";

function addServerOptions(command: Command, prefix: string): Command {
  return command
    .option(`--${prefix}model <name>`, "the server's model (default: whisper-1)")
    .option(`--${prefix}language <code>`, "the language spoken, such as zh (default: the server's choice)")
    .option(
      `--${prefix}piece <seconds>`,
      "the most audio in one upload (default: 180)",
      secondsBetween(10, LONGEST_PIECE_SECONDS),
    )
    .option(
      `--${prefix}timeout <seconds>`,
      "how long to wait for each reply (default: 300)",
      secondsBetween(0.1, LONGEST_TIMEOUT_SECONDS),
    );
}

/** Adds `--transcribe` and its settings. The URL is checked later, since commander would repeat a wrong one. */
export function withTranscription(command: Command): Command {
  const url = new Option("--transcribe <url>", `send audio that has no timed transcript to ${SERVER}`);
  return addServerOptions(
    command.optionsGroup("Transcription:").addOption(url.conflicts("transcript")),
    "transcribe-",
  );
}

const jobs = new Option("-j, --jobs <number>", "recordings at once (default: one for each core)").argParser(
  countingNumber,
);

export function addSegmentingCommands(program: Command): void {
  addSegment(program);
  addTranscribe(program);
  addWorker(program);
}

function addSegment(program: Command): void {
  const command = program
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
    .optionsGroup("For a folder:")
    .addOption(jobs)
    .option("--catalogue <file>", "list every story in this CSV file")
    .addOption(
      new Option("--queue <url>", "hand the work to the workers of this Redis server").conflicts("jobs"),
    );
  withTranscription(command)
    .addHelpText(
      "after",
      examples(
        "segment news.mp3",
        "segment talk.m4a --transcript talk.en.srt --count 8 --format youtube",
        "segment talk.mp3 --transcribe http://127.0.0.1:8080/v1",
        "segment recordings --out results --catalogue stories.csv",
      ),
    )
    .action(lazily(() => import("../commands/segment.ts")));
}

function addTranscribe(program: Command): void {
  const command = program
    .command("transcribe")
    .description("save a timed transcript beside audio that has none")
    .argument("<input>", "audio, video or a folder")
    .requiredOption("--url <url>", SERVER);
  addServerOptions(command, "")
    .addOption(shared.noCache)
    .addHelpText("after", examples("transcribe news.mp3 --url http://127.0.0.1:8080/v1 --language zh"))
    .action(lazily(() => import("../commands/transcribe.ts")));
}

function addWorker(program: Command): void {
  const command = program
    .command("worker")
    .description("do the jobs that segment --queue hands out")
    .requiredOption("--queue <url>", "the Redis server")
    .requiredOption("--root <folders...>", "the only folders that jobs may read and write under")
    .addOption(jobs)
    .option("--cache", "keep each analysis in this machine's cache, which is outside the roots");
  withTranscription(command)
    .addHelpText("after", examples("worker --queue redis://queue.local --root /mnt/archive"))
    .action(lazily(() => import("../commands/worker.ts")));
}
