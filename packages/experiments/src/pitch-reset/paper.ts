import type { DetectionScores } from "@storyseam/evaluation";
import { PAUSE_COLUMNS } from "@storyseam/segmenter/papers";

const { pause, raw, speaker, tone } = PAUSE_COLUMNS;

/** The paper's Table 2, measured on TDT2 VOA Mandarin. The first is the baseline, and the last its best. */
export const DETECTORS: { name: string; columns: string[]; paper: DetectionScores }[] = [
  { name: "pause", columns: [pause], paper: { recall: 0.771, precision: 0.881, f1: 0.822 } },
  { name: "raw reset", columns: [raw], paper: { recall: 0.52, precision: 0.497, f1: 0.508 } },
  {
    name: "speaker-normalised reset",
    columns: [speaker],
    paper: { recall: 0.566, precision: 0.541, f1: 0.553 },
  },
  {
    name: "speaker- and tone-normalised reset",
    columns: [tone],
    paper: { recall: 0.703, precision: 0.72, f1: 0.711 },
  },
  { name: "pause + raw reset", columns: [pause, raw], paper: { recall: 0.664, precision: 0.703, f1: 0.683 } },
  {
    name: "pause + speaker-normalised reset",
    columns: [pause, speaker],
    paper: { recall: 0.722, precision: 0.835, f1: 0.774 },
  },
  {
    name: "pause + speaker- and tone-normalised reset",
    columns: [pause, tone],
    paper: { recall: 0.826, precision: 0.913, f1: 0.867 },
  },
];

/** Its Table 3, whose rules cover about 83% of its test decisions. */
export const HEURISTICS: [rule: string, isBoundary: boolean][] = [
  ["pause < 1.475 and reset < 0.401", false],
  ["pause < 1.475 and reset > 1.112", true],
  ["2.315 ≤ pause < 4.915 and reset > 0.715", true],
  ["pause ≥ 4.915 and reset < 0.3513", false],
];
