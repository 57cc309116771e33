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
import type { DetectorResult, PitchResetReport } from "./experiment.ts";
import { HEURISTICS } from "./paper.ts";
import { plotTonePairs } from "./plot.ts";
import { type Contrast, SIGNIFICANCE } from "./tone-pairs.ts";

const HEADINGS = ["Recall", "Precision", "F", "F less pause's", "p", "Cseg", "Threshold (s)"];
const answer = (isBoundary: boolean) => (isBoundary ? "yes" : "no");

export function pitchResetPage(report: PitchResetReport): string {
  const { corpus, detectors, widerRegions, withAddedFeatures, notes } = report;
  const rows = detectors.map(({ paper, ...result }) => [
    ...cellsOf(result),
    fromPaper([paper.recall, paper.precision, paper.f1].map(percent).join(" / ")),
  ]);
  if (withAddedFeatures) rows.push([...cellsOf(withAddedFeatures), ""]);
  return page(
    "Pause and pitch reset",
    report,
    html`<p>${corpus.recordingCount} recordings, ${Math.round(corpus.seconds / 60)} minutes, ${corpus.candidateCount} pauses and
${corpus.boundaryCount} story boundaries. Boundaries with no pause, which count as misses: ${corpus.boundariesWithoutPause}. ${notes.join(" ")}</p>
<h2>Detectors (Table 2)</h2>
<p>Every detector first keeps the pauses that reach its threshold, so even those named for a reset alone use pause length.
p is from a two-sided paired permutation test against pause alone.</p>
${table(["Features", ...HEADINGS, "Paper's R / P / F"], rows)}
<h2>Reset at story and utterance boundaries (Figures 3 and 4)</h2>
${tonePairsSection(report)}
<h2>Wider regions</h2>
<p>Pause with the speaker- and tone-normalised reset, averaged over more syllables on each side.
${fromPaper("The paper found no noticeable gain.")}</p>
${table(["Region", ...HEADINGS], widerRegions.map(cellsOf))}
<h2>The tree and its main rules (Figure 5 and Table 3)</h2>
${treeFigure(report.tree?.classifier, ["no boundary", "boundary"])}
${report.tree && rulesSection(report.tree)}`,
  );
}

function cellsOf(result: DetectorResult): Content[] {
  const { name, intervals, overPause, cseg, leastPauseSeconds } = result;
  const thresholds = new Set([Math.min(...leastPauseSeconds), Math.max(...leastPauseSeconds)]);
  return [
    name,
    ...(["recall", "precision", "f1"] as const).map((score) => withInterval(result[score], intervals[score])),
    withInterval(overPause.difference, overPause, points),
    decimal(overPause.p, 3),
    decimal(cseg, 3),
    [...thresholds].join(" to "),
  ];
}

function tonePairsSection({ tonePairs: { speaker, tone } }: PitchResetReport): Html {
  const cells = ({ story, utterance, test, significant }: Contrast) => [
    decimal(story.mean),
    decimal(utterance.mean),
    decimal(test?.t),
    `${chance(test?.p)}${significant ? "*" : ""}`,
  ];
  const row = (name: string, before: Contrast, after: Contrast) => [
    name,
    `${before.story.count} / ${before.utterance.count}`,
    ...cells(before),
    ...cells(after),
  ];
  const rows = speaker.pairs.map((pair, at) => row(`${pair.before},${pair.after}`, pair, tone.pairs[at]));
  const tested = (prefix: string) => [`${prefix}: story`, "utterance", "t", "p"];
  const plots = html`<div class="figures">${plotTonePairs(speaker, [speaker, tone], "Speaker-normalised")}
${plotTonePairs(tone, [speaker, tone], "Speaker- and tone-normalised")}</div>`;
  return html`<p>Over the whole corpus. A star marks p &lt; ${SIGNIFICANCE} in a one-tailed Welch's t-test.
${fromPaper("The paper found every tone pair significant, and all pairs pooled only after tone normalisation.")}</p>
${rows.length > 0 ? plots : ""}
${table(["Tones", "Stories / utterances", ...tested("By speaker"), ...tested("And by tone")], [row("pooled", speaker.pooled, tone.pooled), ...rows])}`;
}

function rulesSection({ rules, leastPauseSeconds }: NonNullable<PitchResetReport["tree"]>): Html {
  const covered = rules.reduce((sum, { testCoverage }) => sum + testCoverage, 0);
  const ours = rules.map(({ text, label, coverage, precision, testCoverage }) => [
    text,
    answer(label === 1),
    decimal(coverage, 0),
    percent(precision),
    percent(testCoverage),
  ]);
  return html`<p>This is the first split's tree for pause with the speaker- and tone-normalised reset, which judges pauses from
${leastPauseSeconds} s. These rules make ${percent(covered)}% of its test decisions. ${fromPaper("The paper's four make about 83%.")}</p>
${table(["Rule", "Boundary?", "Training rows", "Right in training", "Share of test decisions"], ours)}
${table(
  ["The paper's rule", "Boundary?"],
  HEURISTICS.map(([rule, isBoundary]) => [fromPaper(rule), fromPaper(answer(isBoundary))]),
)}`;
}
