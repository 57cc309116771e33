import { type Command, Option } from "commander";
import { examples, lazily } from "./declaring.ts";
import { aboveZero, countingNumber, oneOrTwo, zeroOrMore } from "./numbers.ts";
import * as shared from "./options.ts";
import { withTranscription } from "./transcription.ts";

/** A help group stays with an option, so each command needs its own. */
function jobs(): Option {
  return new Option("-j, --jobs <number>", "recordings at once (default: one for each core)").argParser(
    countingNumber,
  );
}

export function addSegmentCommand(program: Command): void {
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
    .addOption(jobs())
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

export function addWorkerCommand(program: Command): void {
  const command = program
    .command("worker")
    .description("do the jobs that segment --queue hands out")
    .requiredOption("--queue <url>", "the Redis server")
    .requiredOption("--root <folders...>", "the only folders that jobs may read and write under")
    .addOption(jobs())
    .option("--cache", "keep each analysis in this machine's cache, which is outside the roots");
  withTranscription(command)
    .addHelpText("after", examples("worker --queue redis://queue.local --root /mnt/archive"))
    .action(lazily(() => import("../commands/worker.ts")));
}
