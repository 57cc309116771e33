import { type Command, Option } from "commander";
import * as shared from "../options.ts";
import { aboveZero, countingNumber, oneOrTwo, zeroOrMore } from "../options.ts";
import { examples, lazily } from "./declaring.ts";

export function addSegmentingCommands(program: Command): void {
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
    .action(lazily(() => import("../commands/segment.ts")));
}
