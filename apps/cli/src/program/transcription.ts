import { type Command, Option } from "commander";
import { examples, lazily } from "./declaring.ts";
import { between } from "./numbers.ts";
import * as shared from "./options.ts";

/** 16-bit samples at 16 kHz for this long stay under OpenAI's limit of 25 MiB. */
const LONGEST_PIECE_SECONDS = 780;
/** Node's `fetch` gives up then. */
const LONGEST_TIMEOUT_SECONDS = 300;
const SERVER = "a server with OpenAI's transcription API; its key is OPENAI_API_KEY";

export function addTranscribeCommand(program: Command): void {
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

/** Adds `--transcribe` and its settings. The URL is checked later, since commander would repeat a wrong one. */
export function withTranscription(command: Command): Command {
  const url = new Option("--transcribe <url>", `send audio that has no timed transcript to ${SERVER}`);
  command.optionsGroup("Transcription:").addOption(url.conflicts("transcript"));
  return addServerOptions(command, "transcribe-").hook("preAction", refuseSettingsWithoutServer);
}

function refuseSettingsWithoutServer(command: Command): void {
  const given = command.opts();
  const setting = command.options.find(
    (option) => option.name().startsWith("transcribe-") && option.attributeName() in given,
  );
  if (setting && !("transcribe" in given))
    command.error(`error: ${setting.long} needs --transcribe with a server's URL`);
}

function addServerOptions(command: Command, prefix: string): Command {
  return command
    .option(`--${prefix}model <name>`, "the server's model (default: whisper-1)")
    .option(`--${prefix}language <code>`, "the language spoken, such as zh (default: the server's choice)")
    .option(
      `--${prefix}piece <seconds>`,
      "the most audio in one upload (default: 180)",
      between(10, LONGEST_PIECE_SECONDS),
    )
    .option(
      `--${prefix}timeout <seconds>`,
      "how long to wait for each reply (default: 300)",
      between(0.1, LONGEST_TIMEOUT_SECONDS),
    );
}
