import type { PitchResetReport } from "./pitch-reset/experiment.ts";
import { pitchResetPage } from "./pitch-reset/page.ts";
import type { WordProsodyReport } from "./word-prosody/experiment.ts";
import { wordProsodyPage } from "./word-prosody/page.ts";

/** The results of either experiment: a plain value that survives JSON. */
export type Report = PitchResetReport | WordProsodyReport;

/** A report as one self-contained page, with its tables, plots and trees. */
export function reportHtml(report: Report): string {
  return report.experiment === "pitch-reset" ? pitchResetPage(report) : wordProsodyPage(report);
}
