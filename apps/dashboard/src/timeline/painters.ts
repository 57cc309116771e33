import type { Curve } from "@storyseam/archive/review";
import { indexAt } from "../places.ts";

/** A lane's canvas in device pixels, and the stretch of the recording that it shows. */
export interface Sheet {
  pen: CanvasRenderingContext2D;
  width: number;
  height: number;
  from: number;
  span: number;
}

export type Painter = (sheet: Sheet) => void;

const FRAMES_PER_SECOND = 100;
/** Loud enough to fill the lane, by the share of frames that are quieter. */
const FULL_SHARE = 0.99;
/** So that silence is not magnified into a wall of sound. */
const LEAST_FULL_DB = 45;
/** Between amplitude, which hides quiet speech, and decibels, which hide pauses. */
const DECIBELS_PER_DECADE = 30;

/** The byte below which a share of the bytes lie, zeros aside. */
function quantile(bytes: Uint8Array, share: number): number {
  const counts = new Uint32Array(256);
  for (let at = 0; at < bytes.length; at++) counts[bytes[at]]++;
  let left = share * (bytes.length - counts[0]);
  return counts.findIndex((count, byte) => {
    if (byte > 0) left -= count;
    return byte > 0 && left <= 0;
  });
}

/** With totals up to each frame, a column of pixels costs the same however many frames it covers. */
function runningTotals(bytes: Uint8Array, measure: (byte: number) => number): Float64Array {
  const values = Float64Array.from({ length: 256 }, (_, byte) => measure(byte));
  const totals = new Float64Array(bytes.length + 1);
  for (let at = 0; at < bytes.length; at++) totals[at + 1] = totals[at] + values[bytes[at]];
  return totals;
}

/** Visits each column with its frames. Columns are fixed to the recording, so that scrolling does not shimmer. */
function eachColumn(
  { width, from, span }: Sheet,
  frameCount: number,
  step: number,
  visit: (x: number, first: number, end: number) => void,
) {
  const framesPerPixel = (span * FRAMES_PER_SECOND) / width;
  const offset = Math.round((from / span) * width);
  for (let x = -(offset % step); x < width; x += step) {
    const first = Math.floor((offset + x) * framesPerPixel);
    const end = Math.min(Math.max(first + 1, Math.floor((offset + x + step) * framesPerPixel)), frameCount);
    if (first < end) visit(x, first, end);
  }
}

export function waveformPainter(decibels: Uint8Array): Painter {
  const full = Math.max(quantile(decibels, FULL_SHARE), LEAST_FULL_DB);
  const totals = runningTotals(decibels, (level) =>
    Math.min(1, 10 ** ((level - full) / DECIBELS_PER_DECADE)),
  );
  return (sheet) => {
    const { pen, height } = sheet;
    const step = Math.round(devicePixelRatio);
    eachColumn(sheet, decibels.length, step, (x, first, end) => {
      const size = Math.max(step, (height * (totals[end] - totals[first])) / (end - first));
      pen.fillRect(x, (height - size) / 2, step, size);
    });
  };
}

/** A pitch of 0 is unvoiced. The scale is logarithmic, and spans the recording's own range. */
export function pitchPainter(pitches: Uint8Array): Painter {
  const [low, high] = [0.9 * quantile(pitches, 0.02), 1.1 * quantile(pitches, 0.98)];
  const heights = runningTotals(pitches, (pitch) => pitch && Math.log(pitch / low) / Math.log(high / low));
  const voiced = runningTotals(pitches, Math.sign);
  return (sheet) => {
    const { pen, height, width, span } = sheet;
    const step = Math.round(2 * devicePixelRatio);
    // From afar, syllables blur into the line of each phrase, which is what shows a reset.
    const blur = Math.round(Math.min((2 * step * span * FRAMES_PER_SECOND) / width, FRAMES_PER_SECOND));
    let lastX = -Infinity;
    pen.beginPath();
    eachColumn(sheet, pitches.length, step, (x, first, end) => {
      if (voiced[end] === voiced[first]) return;
      const [a, b] = [Math.max(0, first - blur), Math.min(pitches.length, end + blur)];
      const y = height * (1 - (heights[b] - heights[a]) / (voiced[b] - voiced[a]));
      if (x - lastX > step) pen.moveTo(x, y);
      pen.lineTo(x + 1, y);
      lastX = x;
    });
    pen.stroke();
  };
}

/** The points of a curve that are in view, with one more on each side, in pixels. */
function pointsOf({ places, values }: Curve, top: number, { width, height, from, span }: Sheet): number[][] {
  const first = Math.max(0, indexAt(places, from));
  return places
    .slice(first, indexAt(places, from + span) + 2)
    .map((place, at) => [
      ((place - from) / span) * width,
      height * Math.max(0.03, 1 - values[first + at] / top),
    ]);
}

export function similarityPainter(curve: Curve): Painter {
  // One repeated passage must not flatten the rest.
  const top =
    1.15 * Math.max(0.01, curve.values.toSorted((a, b) => a - b)[Math.floor(0.97 * curve.values.length)]);
  return (sheet) => {
    const { pen, height } = sheet;
    const points = pointsOf(curve, top, sheet);
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
    pen.lineTo(points[points.length - 1][0], height);
    pen.lineTo(points[0][0], height);
    pen.globalAlpha = 0.14;
    pen.fill();
  };
}

export function probabilityPainter(curve: Curve): Painter {
  return (sheet) => {
    const { pen, height, width } = sheet;
    const points = pointsOf(curve, 1, sheet);
    const thickness = devicePixelRatio * Math.max(3, Math.min(5, Math.floor(width / points.length / 3)));
    for (const [x, y] of points)
      pen.fillRect(Math.round(x - thickness / 2), Math.min(y, height - 1), thickness, height);
  };
}
