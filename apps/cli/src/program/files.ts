import { type Command, Option } from "commander";
import { examples, lazily } from "./declaring.ts";
import * as shared from "./options.ts";

export function addFileCommands(program: Command): void {
  program
    .command("inspect")
    .description("show what is understood of a file")
    .argument("<file>", "audio, a transcript, a file of stories, or - for standard input")
    .addOption(shared.reportFormat)
    .addOption(shared.encoding)
    .addHelpText("after", examples("inspect news.srt --format json"))
    .action(lazily(() => import("../commands/inspect.ts")));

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
    .addOption(shared.outFile)
    .addOption(shared.force)
    .addOption(shared.tracker)
    .addHelpText("after", examples("prosody news.wav --out news.csv"))
    .action(lazily(() => import("../commands/prosody.ts")));
}
