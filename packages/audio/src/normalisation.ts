import type { Sides } from "./resets.ts";

/** A whole number for each side of each pause: a speaker, or a tone. */
export interface SideLabels {
  before: ArrayLike<number>;
  after: ArrayLike<number>;
}

/** Where a group's values lie. */
export interface Spread {
  mean: number;
  deviation: number;
}

/** The spread of speaker-normalised pitch under tones 1 to 4, in that order; null for a tone too seldom met. */
export type ToneStatistics = (Spread | null)[];

/** Speaker-normalised pitch beside pauses, with each side's tone: 1 to 4, or 0 for neutral or unknown. */
export interface TonalPitch {
  pitch: Sides;
  tones: SideLabels;
}

const TONES = [1, 2, 3, 4];
/** Fewer values say too little about a spread. */
const LEAST_COUNT = 4;

/** The jump across each pause: equations 1 and 3 of the pitch-reset paper. */
export function resetAcross({ before, after }: Sides): Float32Array {
  return after.map((value, pause) => value - before[pause]);
}

/** Equation 2: hertz as z-scores over all of a speaker's regions. NaN for a speaker with too few. */
export function normaliseBySpeaker(f0Hz: Sides, speakers: SideLabels): Sides {
  const spreads = spreadsByLabel([[f0Hz, speakers]]);
  return standardise(f0Hz, speakers, (speaker) => spreads.get(speaker));
}

/** The statistics that equation 4 needs, from any number of recordings. */
export function learnToneStatistics(recordings: readonly TonalPitch[]): ToneStatistics {
  const spreads = spreadsByLabel(recordings.map(({ pitch, tones }) => [pitch, tones]));
  return TONES.map((tone) => spreads.get(tone) ?? null);
}

/** Equation 4: speaker-normalised pitch as z-scores within its tone. NaN where the tone is neutral or unknown. */
export function normaliseByTone({ pitch, tones }: TonalPitch, statistics: ToneStatistics): Sides {
  return standardise(pitch, tones, (tone) => statistics[tone - 1]);
}

function standardise(
  values: Sides,
  labels: SideLabels,
  spreadOf: (label: number) => Spread | null | undefined,
): Sides {
  const scores = (side: keyof Sides) =>
    values[side].map((value, pause) => {
      const spread = spreadOf(labels[side][pause]);
      return spread ? (value - spread.mean) / spread.deviation : Number.NaN;
    });
  return { before: scores("before"), after: scores("after") };
}

function spreadsByLabel(samples: [Sides, SideLabels][]): Map<number, Spread> {
  const groups = new Map<number, number[]>();
  for (const [values, labels] of samples) {
    for (const side of ["before", "after"] as const) {
      for (const [pause, value] of values[side].entries()) {
        const label = labels[side][pause];
        if (!groups.has(label)) groups.set(label, []);
        if (!Number.isNaN(value)) groups.get(label)?.push(value);
      }
    }
  }
  const spreads = new Map<number, Spread>();
  for (const [label, values] of groups) {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    const deviation = Math.sqrt(squares / (values.length - 1));
    if (values.length >= LEAST_COUNT && deviation > 0) spreads.set(label, { mean, deviation });
  }
  return spreads;
}
