import { FRAMES_PER_SECOND, type Frames, type TimeSpan } from "@storyseam/core";
import { CELL_FRAMES } from "./levels.ts";

const CELLS_PER_SECOND = FRAMES_PER_SECOND / CELL_FRAMES;

/** A measure on each side of each pause; the reset is `after` less `before`. NaN where a side has no voice. */
export interface Sides {
  before: Float32Array;
  after: Float32Array;
}

/** Means over the voiced speech within some distance of each pause. */
export interface Resets {
  /** Semitones above 1 Hz. */
  semitones: Sides;
  /** Semitones, z-scored by speaker. */
  pitch: Sides;
  /** Decibels above the speaker's mean. */
  intensityDb: Sides;
}

/** Options of {@link measureResets}. */
export interface ResetOptions {
  /** How far from the pause each side reaches. The result has an entry for each. */
  windowSeconds: readonly number[];
  /** Each stretch's speaker, numbered from 0. By default there is one. */
  speakerOf?: ArrayLike<number>;
}

/** Pitch and intensity across the pauses between stretches of speech. Pause `i` follows stretch `i`. */
export function measureResets(frames: Frames, speech: readonly TimeSpan[], options: ResetOptions): Resets[] {
  const { windowSeconds, speakerOf = new Int32Array(speech.length) } = options;
  const cells = sumCells(frames, speech);
  const speakers = describeSpeakers(cells, speech, speakerOf);
  const pitch = new Float64Array(cells.counts.length);
  for (const [stretch, span] of speech.entries()) {
    const speaker = speakers[speakerOf[stretch]];
    for (let cell = firstCell(span), end = endCell(span); cell < end; cell++) {
      const count = cells.counts[cell];
      pitch[cell] = (cells.semitones[cell] - count * speaker.semitones) / speaker.deviation;
      cells.intensityDb[cell] -= count * speaker.intensityDb;
    }
  }
  for (const sums of [cells.counts, cells.semitones, cells.intensityDb, pitch]) accumulate(sums);

  const sides = (sums: Float64Array, seconds: number): Sides => {
    const reach = Math.round(seconds * CELLS_PER_SECOND);
    const mean = (from: number, to: number) =>
      (sums[to] - sums[from]) / (cells.counts[to] - cells.counts[from]);
    const before = new Float32Array(Math.max(0, speech.length - 1));
    const after = before.slice();
    for (let pause = 0; pause < before.length; pause++) {
      const end = endCell(speech[pause]);
      const start = firstCell(speech[pause + 1]);
      before[pause] = mean(Math.max(0, end - reach), end);
      after[pause] = mean(start, Math.min(sums.length - 1, start + reach));
    }
    return { before, after };
  };
  return windowSeconds.map((seconds) => ({
    semitones: sides(cells.semitones, seconds),
    pitch: sides(pitch, seconds),
    intensityDb: sides(cells.intensityDb, seconds),
  }));
}

const firstCell = ({ start }: TimeSpan) => Math.round(start * CELLS_PER_SECOND);
const endCell = ({ end }: TimeSpan) => Math.round(end * CELLS_PER_SECOND);

type Cells = Record<"counts" | "semitones" | "intensityDb", Float64Array>;

/** Sums over each cell's voiced frames. Cells in pauses stay empty, so music is left out. */
function sumCells({ f0Hz, intensityDb }: Frames, speech: readonly TimeSpan[]): Cells {
  const length = Math.ceil(f0Hz.length / CELL_FRAMES) + 1;
  const cells = {
    counts: new Float64Array(length),
    semitones: new Float64Array(length),
    intensityDb: new Float64Array(length),
  };
  for (const span of speech) {
    for (let cell = firstCell(span), end = endCell(span); cell < end; cell++) {
      let product = 1;
      const lastFrame = Math.min((cell + 1) * CELL_FRAMES, f0Hz.length);
      for (let frame = cell * CELL_FRAMES; frame < lastFrame; frame++) {
        if (!(f0Hz[frame] > 0)) continue;
        product *= f0Hz[frame];
        cells.intensityDb[cell] += intensityDb[frame];
        cells.counts[cell]++;
      }
      cells.semitones[cell] = 12 * Math.log2(product);
    }
  }
  return cells;
}

function describeSpeakers(cells: Cells, speech: readonly TimeSpan[], speakerOf: ArrayLike<number>) {
  const totals: { count: number; semitones: number; squares: number; intensityDb: number }[] = [];
  for (const [stretch, span] of speech.entries()) {
    totals[speakerOf[stretch]] ??= { count: 0, semitones: 0, squares: 0, intensityDb: 0 };
    const total = totals[speakerOf[stretch]];
    for (let cell = firstCell(span), end = endCell(span); cell < end; cell++) {
      if (cells.counts[cell] === 0) continue;
      total.count += cells.counts[cell];
      total.semitones += cells.semitones[cell];
      total.squares += cells.semitones[cell] ** 2 / cells.counts[cell];
      total.intensityDb += cells.intensityDb[cell];
    }
  }
  return totals.map((total) => {
    const count = Math.max(total.count, 1);
    const semitones = total.semitones / count;
    // A monotone's jitter must not be blown up into resets.
    const deviation = Math.sqrt(Math.max(total.squares / count - semitones ** 2, 0.25));
    return { semitones, deviation, intensityDb: total.intensityDb / count };
  });
}

/** Replaces each value by the sum of those before it. */
function accumulate(values: Float64Array): void {
  for (let at = 0, total = 0; at < values.length; at++) {
    const value = values[at];
    values[at] = total;
    total += value;
  }
}
