import { type FeatureTable, type Random, StoryseamError, seededRandom, shuffled } from "@storyseam/core";
import { requireOnePerRow } from "../training.ts";
import { Adam } from "./adam.ts";
import { type EventLabels, eventGradient } from "./events.ts";
import { CELLS, type Layers } from "./layers.ts";
import type { SequenceNetwork } from "./network.ts";
import { MOST_ROWS, Passes } from "./passes.ts";
import { learnScaling, rowWidth, STEPS_PER_SPREAD, scaled } from "./scaling.ts";

/** A table whose rows are in order, with what is known of them. */
export interface LabelledSequence extends EventLabels {
  table: FeatureTable;
  /** How often it is learned from, on average. */
  visits: number;
  /** Added to every row's log-odds. The network then holds only what is to be added to it. */
  baseMargin?: number;
}

/** Options of {@link fitSequenceNetwork}. */
export interface SequenceOptions {
  /** 0 by default. */
  seed?: number;
  /** How many networks to average. 1 by default. */
  memberCount?: number;
  /** 0.004 by default. It falls to 0 as training goes. */
  learningRate?: number;
}

type Piece = EventLabels & { rows: Int8Array; visits: number; baseMargin: number };

const WARM_UP_STEPS = 50;

/** Learns where events happen, from labels that give their places only roughly. */
export function fitSequenceNetwork(
  sequences: readonly LabelledSequence[],
  { seed = 0, memberCount = 1, learningRate = 0.004 }: SequenceOptions = {},
): SequenceNetwork {
  for (const sequence of sequences) checkLabels(sequence);
  const scaling = learnScaling(sequences.map(({ table }) => table));
  const width = rowWidth(scaling);
  const total = (count: (sequence: LabelledSequence) => number) =>
    sequences.reduce((sum, sequence) => sum + sequence.visits * count(sequence), 0);
  const bias = Math.log(
    (total(({ events }) => events.length) + 0.5) /
      (total(({ table, baseMargin = 0 }) => table.rowCount * Math.exp(baseMargin)) + 1),
  );
  const pieces = sequences.flatMap((sequence) =>
    cutUp(sequence, scaled(scaling, sequence.table), width, bias),
  );
  const random = seededRandom(seed);
  const passes = new Passes(width, random);
  const members = Array.from({ length: memberCount }, () => {
    trainMember(passes, pieces, learningRate, random);
    return Array.from(passes.parameters, (value) => Number(value.toPrecision(3)) + 0);
  });
  return { kind: "sequence", ...scaling, members, bias };
}

function checkLabels({ table, known, events }: LabelledSequence): void {
  requireOnePerRow(known, table.rowCount, "the array of known rows");
  let free = 0;
  for (const { first, likelihoods } of events) {
    const end = first + likelihoods.length;
    if (first < free || end > table.rowCount || !likelihoods.some((likelihood) => likelihood > 0))
      throw new StoryseamError("events must ascend without overlap, each with a likely row in the table");
    free = end;
  }
}

/** An event that lies across a cut is left out, and its rows are unknown. */
function cutUp(sequence: LabelledSequence, rows: Int8Array, width: number, bias: number): Piece[] {
  const { rowCount } = sequence.table;
  const count = Math.ceil(rowCount / MOST_ROWS);
  return Array.from({ length: count }, (_, index) => {
    const [from, to] = [index, index + 1].map((cut) => Math.round((cut * rowCount) / count));
    const known = sequence.known.slice(from, to);
    const events = sequence.events.flatMap(({ first, likelihoods }) => {
      const end = first + likelihoods.length;
      if (first >= from && end <= to) return { first: first - from, likelihoods };
      known.fill(0, Math.max(0, first - from), Math.max(0, end - from));
      return [];
    });
    const { visits, baseMargin = 0 } = sequence;
    return {
      rows: rows.subarray(from * width, to * width),
      known,
      events,
      visits,
      baseMargin: baseMargin + bias,
    };
  });
}

function trainMember(passes: Passes, pieces: readonly Piece[], learningRate: number, random: Random): void {
  const { parameters, gradient, layers } = passes;
  const scales = new Float32Array(parameters.length).fill(1);
  scales.fill(1 / STEPS_PER_SPREAD, layers.input.matrix, layers.input.bias);
  initialise(parameters, layers, random);
  for (let at = 0; at < parameters.length; at++) parameters[at] *= scales[at];
  const adam = new Adam(parameters.length);
  const order = shuffled(
    pieces.flatMap((piece) => new Array<Piece>(Math.floor(piece.visits + random())).fill(piece)),
    random,
  );
  for (const [step, piece] of order.entries()) {
    const margins = passes.forward(piece.rows);
    for (let row = 0; row < margins.length; row++) margins[row] += piece.baseMargin;
    passes.backward(eventGradient(piece, margins));
    const schedule = Math.min(1, (step + 1) / WARM_UP_STEPS) * (1 - step / order.length);
    adam.step(parameters, gradient, scales, learningRate * schedule);
  }
}

function initialise(parameters: Float32Array, { all, input, blocks }: Layers, random: Random): void {
  parameters.fill(0);
  for (const layer of all) {
    // Revisions and the output start small, so that the network begins near the mean rate.
    const isFull = layer === input || blocks.some(({ note }) => note === layer);
    const reach = (isFull ? 1 : 0.33) * Math.sqrt(3 / layer.inputs);
    for (let at = layer.matrix; at < layer.bias; at++) parameters[at] = (2 * random() - 1) * reach;
  }
  // In each direction, gates start from nearly open (a row's memory) to nearly shut (some forty rows').
  for (const { note } of blocks) {
    for (let cell = 0; cell < CELLS; cell++)
      parameters[note.bias + CELLS + cell] = 1 - 4 * (((2 * cell) / CELLS) % 1);
  }
}
