import type { SideLabels } from "@storyseam/audio";
import { type TTest, welchTTest } from "@storyseam/evaluation";
import { type Example, PAUSE_COLUMNS } from "@storyseam/segmenter/papers";
import { meanOf } from "../detection.ts";

export const SIGNIFICANCE = 0.0025;
const TONES = [1, 2, 3, 4];

/** Resets at story boundaries against those at other pauses. A mean of nothing, or a test of too little, is null. */
export interface Contrast {
  story: { count: number; mean: number | null };
  utterance: { count: number; mean: number | null };
  /** Welch's, one-tailed: that the reset is greater at a story boundary. */
  test: TTest | null;
  /** Whether p < 0.0025. */
  significant: boolean;
}

/** One of the paper's Figures 3 and 4. */
export interface TonePairs {
  /** The 16 pairs of the tones before and after the pause; none in a corpus without tones. */
  pairs: ({ before: number; after: number } & Contrast)[];
  pooled: Contrast;
}

interface Reset {
  isStory: boolean;
  before: number;
  after: number;
  speaker: number;
  tone: number;
}

/** Both figures, from the same pauses: those that have a tone-normalised reset. */
export function contrastTonePairs(
  examples: readonly Example[],
  tones: readonly SideLabels[],
): Record<"speaker" | "tone", TonePairs> {
  const resets = examples
    .flatMap(({ table, labels, judgedRows }, at) =>
      judgedRows.map((row) => ({
        isStory: labels[row] === 1,
        before: tones[at].before[row],
        after: tones[at].after[row],
        speaker: table.columns[PAUSE_COLUMNS.speaker][row],
        tone: table.columns[PAUSE_COLUMNS.tone][row],
      })),
    )
    .filter(({ tone }) => !Number.isNaN(tone));
  const isTonal = resets.some(({ before, after }) => before > 0 && after > 0);
  const figure = (measure: "speaker" | "tone") => ({
    pairs: (isTonal ? TONES : []).flatMap((before) =>
      TONES.map((after) => {
        const ofPair = resets.filter((reset) => reset.before === before && reset.after === after);
        return { before, after, ...contrast(ofPair, measure) };
      }),
    ),
    pooled: contrast(resets, measure),
  });
  return { speaker: figure("speaker"), tone: figure("tone") };
}

function contrast(resets: Reset[], measure: "speaker" | "tone"): Contrast {
  const [story, utterance] = [true, false].map((wanted) =>
    resets.filter(({ isStory }) => isStory === wanted).map((reset) => reset[measure]),
  );
  const test = welchTTest(story, utterance, { tail: "greater" }) ?? null;
  return {
    story: { count: story.length, mean: meanOf(story) },
    utterance: { count: utterance.length, mean: meanOf(utterance) },
    test,
    significant: test !== null && test.p < SIGNIFICANCE,
  };
}
