export type { Detection } from "./detection.ts";
export { type DetectorResult, type PitchResetReport, runPitchReset } from "./pitch-reset/experiment.ts";
export type { ExperimentCorpus, ExperimentOptions, Provenance, Split } from "./protocol.ts";
export { type Report, reportHtml } from "./report.ts";
export { type ClassifierResult, runWordProsody, type WordProsodyReport } from "./word-prosody/experiment.ts";
