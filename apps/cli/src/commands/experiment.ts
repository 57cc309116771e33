import { type CorpusOptions, openExperiment } from "@storyseam/archive";
import { StoryseamError } from "@storyseam/core";
import {
  type ExperimentOptions,
  type Report,
  reportHtml,
  runPitchReset,
  runWordProsody,
} from "@storyseam/experiments";
import { reporting } from "../progress.ts";
import { type Field, note, printFields } from "../terminal.ts";

const EXPERIMENTS = { "pitch-reset": runPitchReset, "word-prosody": runWordProsody };

export async function run(
  paper: Report["experiment"],
  folder: string,
  options: CorpusOptions & ExperimentOptions & { out: string; force?: boolean },
): Promise<void> {
  const { corpus, writeReports } = await openExperiment(folder, { ...options, ...reporting });
  const onProgress = (fraction: number) => reporting.onProgress?.(fraction, "Experimenting");
  const report = await EXPERIMENTS[paper](corpus, { ...options, onProgress }).catch((error) => {
    if (error instanceof StoryseamError) error.message = `${folder}: ${error.message}`;
    throw error;
  });
  const paths = await writeReports(`${JSON.stringify(report, null, 2)}\n`, reportHtml(report));
  await printFields(headlines(report));
  note(`wrote ${paths.join(" and ")}`);
}

function headlines(report: Report): Field[] {
  if (report.experiment === "pitch-reset")
    return report.detectors.map(({ name, f1, paper }) => [
      name,
      `F ${f1.toFixed(3)} (the paper: ${paper.f1})`,
    ]);
  return report.classifiers.map(({ name, accuracy, paper, deployable }) => [
    name,
    `accuracy ${accuracy.toFixed(3)} (the paper: ${paper.accuracy.toFixed(3)}), deployable F1 ${deployable.f1.toFixed(3)}`,
  ]);
}
