import { findSpeech, pausesBetween } from "@storyseam/audio";
import { type BoostedTrees, fitBoosting } from "@storyseam/classifiers";
import { type Frames, type Reference, seededRandom, type TimeSpan } from "@storyseam/core";
import type { Columns } from "../features/columns.ts";
import { deliveryFeatures } from "../features/delivery.ts";
import { nearest } from "../sorted.ts";
import { TRAINING, TREES } from "../tuning.ts";
import { type Labels, labelCandidates } from "./labels.ts";
import { sampleRows, stack } from "./rows.ts";
import { inManyVoices, inOneVoice } from "./voices.ts";

/** A recording's pauses, as they are (first) and in altered copies. */
export type DeliveryLesson = (Labels & { columns: Columns })[];

/** Marks by ear fall a little off, and mean the longest pause nearby. */
const LOOSE_REACH_SECONDS = 5;

export function prepareDelivery(audio: Frames, reference: Reference, seed: number): DeliveryLesson {
  const random = seededRandom(seed);
  const speech = findSpeech(audio);
  const pauses = pausesBetween(speech);
  const places = pauses.map(({ end }) => end);
  const isOnPause = (boundary: number) => Math.abs(places[nearest(places, boundary)] - boundary) < 0.3;
  const isExact = reference.boundaries.filter(isOnPause).length >= 0.5 * reference.boundaries.length;
  const labels = labelCandidates(places, reference, {
    reach: isExact ? 1 : LOOSE_REACH_SECONDS,
    hints: pauses.map(({ start, end }) => 4 * Math.log(end - start)),
  });
  const middle = ({ start, end }: TimeSpan) => (start + end) / 2;
  const storyEdges = pauses.filter((_, row) => labels.labels[row]).map(middle);
  const turnEdges = pauses
    .filter(({ start, end }, row) => end - start > 0.4 && random() < (labels.labels[row] ? 0.6 : 0.2))
    .map(middle);
  const oneVoice = inOneVoice(audio, storyEdges);
  const copies: [Frames | undefined, number][] = [
    [audio, 1],
    [oneVoice, TRAINING.aug],
    [inManyVoices(oneVoice, turnEdges, random), TRAINING.aug],
    [undefined, TRAINING.aug],
  ];
  return copies.map(([frames, weight]) => ({
    labels: labels.labels,
    weights: labels.weights.map((own) => own * weight),
    columns: deliveryFeatures(speech, frames).columns,
  }));
}

export function fitDelivery(lessons: readonly DeliveryLesson[], seed: number): BoostedTrees {
  const copies = lessons.flat();
  const { table, labels, weights } = stack(
    copies.map(({ columns }) => columns),
    sampleRows(copies, 30, seed),
  );
  const rising = Object.keys(table.columns).filter((name) =>
    /^pause\.(seconds|over)|^voice\.|\.reset/.test(name),
  );
  return fitBoosting(table, labels, {
    weights,
    seed,
    treeCount: 250,
    learningRate: 0.04,
    maxLeaves: 8,
    minChildWeight: Math.min(3, table.rowCount / 10_000),
    l2: 5,
    rowShare: 0.7,
    columnShare: 0.35,
    monotone: { ...Object.fromEntries(rising.map((name) => [name, 1])), "pause.asLongPerMinute": -1 },
    ...TREES.delivery,
  });
}
