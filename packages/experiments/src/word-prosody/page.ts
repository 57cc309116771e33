import type { Detection } from "../detection.ts";
import {
  type Content,
  chance,
  decimal,
  fromPaper,
  type Html,
  html,
  percent,
  points,
  table,
  treeFigure,
  withInterval,
} from "../page/markup.ts";
import { page } from "../page/page.ts";
import type { Accuracy } from "./balanced.ts";
import type { ClassifierResult, WordProsodyReport } from "./experiment.ts";

const accuracyCell = ({ accuracy, interval }: Accuracy) => withInterval(accuracy, interval);
const scoreCells = (detection: Detection, ...scores: (keyof Detection["intervals"])[]) =>
  scores.map((score) => withInterval(detection[score], detection.intervals[score]));

export function wordProsodyPage(report: WordProsodyReport): string {
  const { corpus, classifiers, withAddedFeatures, textMeasures, finality } = report;
  const rows = classifiers.map((result) => cellsOf(result, fromPaper(percent(result.paper.accuracy))));
  if (withAddedFeatures) rows.push(cellsOf(withAddedFeatures, ""));
  const textRows = textMeasures.map(({ name, withSilence, alone }) => [
    name,
    accuracyCell(withSilence),
    accuracyCell(alone),
  ]);
  const finalityRows = finality.map(({ measure, wordCount, final, nonFinal, test }) => [
    measure,
    wordCount,
    decimal(final, 3),
    decimal(nonFinal, 3),
    decimal(test?.t),
    chance(test?.p),
  ]);
  return page(
    "Prosody and text of words",
    report,
    html`<p>${corpus.recordingCount} recordings, ${corpus.wordCount} words and ${corpus.boundaryCount} story boundaries.</p>
<h2>Classifiers</h2>
<p>Accuracy follows the paper: words are normalised by story, which uses the reference, and scored on a sample of
${corpus.sampleCount} in which half are final. The next column is that same classifier's precision on every word.
The deployable one is normalised by speaker, and both grown and scored on every word.</p>
${table(["Features", "Accuracy, 50/50", "Paper's", "Precision at the true rate", "Deployable: recall", "precision", "F1", "Cseg"], rows)}
<h2>Removing the class of feature at the root (Table 1)</h2>
<p>Each row also lacks the classes above it.</p>
${classifiers.map(removalsSection)}
<h2>Text measures</h2>
<p>Accuracy on the 50/50 sample. ${fromPaper("In the paper the 50-word cosine was best, at 95.5 with silence, and all three did no better.")}</p>
${table(["Measure", "With silence", "Alone"], textRows)}
<h2>The same word in final and non-final position</h2>
<p>A two-tailed paired t-test over the whole corpus, with one pair of means for each word.
${fromPaper("In the paper a final word is longer, lower and quieter, each significantly.")}</p>
${table(["Measure", "Words", "Final", "Non-final", "t", "p"], finalityRows)}
<h2>The first split's trees (Figure 1)</h2>
${classifiers.map(({ name, tree }) => html`<h3>${name}</h3>${treeFigure(tree, ["non-final", "final"])}`)}`,
  );
}

function cellsOf(result: ClassifierResult, paper: Content): Content[] {
  const { name, atTrueRate, deployable } = result;
  return [
    name,
    accuracyCell(result),
    paper,
    ...scoreCells(atTrueRate, "precision"),
    ...scoreCells(deployable, "recall", "precision", "f1"),
    decimal(deployable.cseg, 3),
  ];
}

function removalsSection(result: WordProsodyReport["classifiers"][number]): Html {
  const { name, removals, paper } = result;
  const theirs = Object.entries(paper.removals);
  const rows = Array.from({ length: Math.max(removals.length, theirs.length) }, (_, step) => {
    const ours = removals.at(step);
    const [removed, accuracy] = theirs.at(step) ?? [];
    return [
      ...(ours ? [ours.removed, accuracyCell(ours), points(ours.change)] : ["", "", ""]),
      fromPaper(removed),
      fromPaper(accuracy && percent(accuracy)),
    ];
  });
  const withAll = [
    "nothing",
    accuracyCell(result),
    "",
    fromPaper("nothing"),
    fromPaper(percent(paper.accuracy)),
  ];
  return html`<h3>${name}</h3>${table(["Removed", "Accuracy", "Change (%)", "The paper removed", "Its accuracy"], [withAll, ...rows])}`;
}
