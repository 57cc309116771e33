import { findSpeech, learnToneStatistics, pausesBetween } from "@storyseam/audio";
import {
  type Frames,
  type LabelledRecording,
  type Reference,
  seededRandom,
  type TimeSpan,
} from "@storyseam/core";
import type { Columns } from "../features/columns.ts";
import { deliveryFeatures, measureTones, toneFeatures } from "../features/delivery.ts";
import type { DeliveryPart } from "../model/model.ts";
import { nearest } from "../sorted.ts";
import type { Wording } from "../wording.ts";
import { fitClassifier, type Schooling } from "./judge.ts";
import { type Labels, labelCandidates } from "./labels.ts";
import { sampleRows, stack } from "./rows.ts";
import { inManyVoices, inOneVoice } from "./voices.ts";

/** A recording's pauses, as they are or in an altered copy. */
type Copy = Labels & { columns: Columns };

/** Marks by ear fall a little off, and mean the longest pause nearby. */
const LOOSE_REACH_SECONDS = 5;
const COPY_WEIGHT = 0.5;

/** Learns the delivery part from all the audio of some corpora, if they have any. `tables` describe its pauses. */
export async function trainDelivery(
  corpora: readonly (readonly LabelledRecording[])[],
  wordings: ReadonlyMap<LabelledRecording, Wording>,
  schooling: Schooling,
): Promise<{ part: DeliveryPart; tables: Map<LabelledRecording, Columns> } | undefined> {
  const heard: (Awaited<ReturnType<typeof prepareDelivery>> & { recording: LabelledRecording })[] = [];
  for (const recordings of corpora) {
    for (const [index, recording] of recordings.entries()) {
      const { audio, reference } = recording;
      if (!audio || reference.unit !== "second") continue;
      const lesson = await prepareDelivery(audio, reference, wordings.get(recording), schooling.seed + index);
      heard.push({ ...lesson, recording });
    }
  }
  if (heard.length === 0) return undefined;
  const syllables = heard.flatMap(({ tonal }) => tonal?.syllables ?? []);
  const tones = syllables.length > 0 ? learnToneStatistics(syllables) : undefined;
  // The altered copies go without, as audio with no transcript must.
  for (const { copies, tonal } of heard)
    if (tonal && tones) Object.assign(copies[0].columns, toneFeatures(tonal, tones));

  const classifier = await fitDelivery(
    heard.flatMap(({ copies }) => copies),
    schooling,
  );
  return {
    part: { kind: "delivery", name: "all", classifier, tones },
    tables: new Map(heard.map(({ recording, copies }) => [recording, copies[0].columns])),
  };
}

/** The first copy is the recording as it is. */
async function prepareDelivery(
  audio: Frames,
  reference: Reference,
  wording: Wording | undefined,
  seed: number,
) {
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
  const versions = [audio, oneVoice, inManyVoices(oneVoice, turnEdges, random), undefined];
  const features = versions.map((frames) => deliveryFeatures(speech, frames));
  const { speakerOf } = features[0];
  return {
    tonal: speakerOf && (await measureTones({ audio, speech, speakerOf, wording })),
    copies: features.map(
      ({ table }, index): Copy => ({
        labels: labels.labels,
        weights: labels.weights.map((own) => (index === 0 ? own : own * COPY_WEIGHT)),
        columns: table.columns,
      }),
    ),
  };
}

function fitDelivery(copies: readonly Copy[], schooling: Schooling) {
  const rows = stack(
    copies.map(({ columns }) => columns),
    sampleRows(copies, 30, schooling.seed),
  );
  const { table } = rows;
  const rising = Object.keys(table.columns).filter((name) =>
    /^pause\.(seconds|over)|^voice\.|\.reset/.test(name),
  );
  return fitClassifier(rows, schooling, {
    treeCount: 250,
    learningRate: 0.04,
    maxLeaves: 8,
    minChildWeight: Math.min(3, table.rowCount / 10_000),
    l2: 5,
    rowShare: 0.7,
    columnShare: 0.35,
    monotone: { ...Object.fromEntries(rising.map((name) => [name, 1])), "pause.asLongPerMinute": -1 },
  });
}
