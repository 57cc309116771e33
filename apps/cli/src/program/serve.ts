import type { Command } from "commander";
import { examples, lazily } from "./declaring.ts";
import { aboveZero, portNumber } from "./numbers.ts";
import * as shared from "./options.ts";
import { withTranscription } from "./transcription.ts";

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("hear, understand and correct the boundaries in a browser")
    .argument("<folder>", "the recordings; edits are saved beside them")
    .option("--port <number>", "on this machine only; 0 takes any that is free", portNumber, 7326)
    .option("--max-upload <megabytes>", "the largest file that may be added", aboveZero, 2000)
    .addOption(shared.model)
    .addOption(shared.encoding)
    .addOption(shared.noCache);
  withTranscription(command)
    .addHelpText("after", examples("serve recordings"))
    .action(lazily(() => import("../commands/serve.ts")));
}
