import { type Command, InvalidArgumentError } from "commander";
import * as shared from "../options.ts";
import { examples, lazily } from "./declaring.ts";
import { withTranscription } from "./segmenting.ts";

const HIGHEST_PORT = 65_535;

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${HIGHEST_PORT}.`);
}

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("hear, understand and correct the boundaries in a browser")
    .argument("<folder>", "the recordings; edits are saved beside them")
    .option("--port <number>", "on this machine only; 0 takes any that is free", portNumber, 7326)
    .option("--max-upload <megabytes>", "the largest file that may be added", shared.aboveZero, 2000)
    .addOption(shared.model)
    .addOption(shared.encoding)
    .addOption(shared.noCache);
  withTranscription(command)
    .addHelpText("after", examples("serve recordings"))
    .action(lazily(() => import("../commands/serve.ts")));
}
