import { LEARNERS } from "@storyseam/classifiers";
import { GENRES } from "@storyseam/segmenter";
import { Argument, type Command, Option } from "commander";
import { examples, lazily } from "./declaring.ts";
import { wholeNumber, zeroOrMore } from "./numbers.ts";
import * as shared from "./options.ts";

const learner = new Option(
  "--learner <name>",
  "the classifier (default: c45 for a paper's recipe, else boosting)",
).choices(LEARNERS);
const seed = new Option("--seed <number>", "for the random choices").argParser(wholeNumber);

export function addModelCommands(program: Command): void {
  program
    .command("train")
    .description("train a model on recordings whose stories are known")
    .argument("<folders...>", "one for each corpus; where it has train/, that is what is learned from")
    .addOption(shared.requiredOut("file", "the model to write"))
    .option("--from <model>", 'adapt this model file, or "bundled", to the recordings')
    .addOption(shared.recipe)
    .addOption(learner)
    .addOption(
      new Option("--genre <genre>", "the kind of speech, by which segment --genre can choose it").choices(
        GENRES,
      ),
    )
    .addOption(seed)
    .addOption(shared.tracker)
    .addOption(shared.noTranscript)
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addOption(shared.noCache)
    .addHelpText(
      "after",
      examples(
        "train episodes --from bundled --out show.model.json",
        "train news --recipe pitch-reset --out reset.model.json",
      ),
    )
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
    .option(
      "--against <system>",
      'compare, by a paired test, with a model file, a folder of results or "bundled"',
    )
    .addOption(shared.model)
    .addOption(shared.tracker)
    .addOption(shared.genre)
    .addOption(shared.noTranscript)
    .addOption(shared.reportFormat)
    .addOption(shared.encoding)
    .addOption(shared.noCache)
    .addHelpText(
      "after",
      examples(
        "evaluate episodes --tolerance 30",
        "evaluate episodes --found results --format json",
        "evaluate episodes --model show.model.json --against bundled",
      ),
    )
    .action(lazily(() => import("../commands/evaluate.ts")));

  program
    .command("experiment")
    .description("rerun a paper's experiments, and write report.json and report.html")
    .addArgument(new Argument("<paper>", "whose experiments to run").choices(shared.PAPERS))
    .argument("<folder>", "labelled audio with transcripts; without test/, it is cross-validated")
    .addOption(shared.requiredOut("folder", "where to write the reports"))
    .addOption(learner)
    .option("--tolerance <seconds>", "how far off a boundary may be (default: 1)", zeroOrMore)
    .addOption(seed)
    .addOption(shared.tracker)
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addOption(shared.noCache)
    .addHelpText(
      "after",
      examples(
        "experiment pitch-reset news --out report",
        "experiment word-prosody news --tracker praat --out report",
      ),
    )
    .action(lazily(() => import("../commands/experiment.ts")));

  program
    .command("features")
    .description("write a recipe's candidates and their features, for R, pandas, Weka or Praat")
    .argument("<input>", "a recording, or a folder of them")
    .addOption(shared.recipe)
    .addOption(shared.model)
    .addOption(
      new Option(
        "-f, --format <format>",
        "textgrid is for pitch-reset's regions (default: by the extension of --out, or csv)",
      ).choices(["csv", "arff", "textgrid"]),
    )
    .addOption(shared.outFile)
    .option(
      "--tolerance <seconds>",
      "how near a boundary a candidate must be to get its label (default: 1 s, or 0 lines)",
      zeroOrMore,
    )
    .addOption(shared.transcript)
    .addOption(shared.noTranscript)
    .addOption(shared.tracker)
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addOption(shared.noCache)
    .addHelpText(
      "after",
      examples(
        "features news --recipe word-prosody --out words.arff",
        "features news.wav --out praat/news.TextGrid",
      ),
    )
    .action(lazily(() => import("../commands/features.ts")));
}
