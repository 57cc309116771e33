import { type Command, Option } from "commander";
import * as shared from "../options.ts";
import { wholeNumber, zeroOrMore } from "../options.ts";
import { examples, lazily } from "./declaring.ts";

export function addModelCommands(program: Command): void {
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
    .action(lazily(() => import("../commands/train.ts")));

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
    .action(lazily(() => import("../commands/evaluate.ts")));
}
