import { pairedTTest, type TTest } from "@storyseam/evaluation";
import type { Example } from "@storyseam/segmenter/papers";
import { meanOf } from "../detection.ts";

const MEASURES = ["duration.seconds", "pitch.relative", "intensity.relative"];

/** One measure of the words that end a story, against the same words elsewhere. */
export interface FinalityTest {
  measure: string;
  /** How many distinct words occur in both positions. Each is one pair of means. */
  wordCount: number;
  final: number | null;
  nonFinal: number | null;
  /** Paired and two-tailed; null with too few words. */
  test: TTest | null;
}

export function testFinality(examples: readonly Example[], terms: readonly string[][]): FinalityTest[] {
  return MEASURES.map((measure) => {
    const byWord = new Map<string, [nonFinal: number[], final: number[]]>();
    for (const [at, { table, labels, judgedRows }] of examples.entries()) {
      for (const row of judgedRows) {
        const values = byWord.get(terms[at][row]) ?? [[], []];
        values[labels[row]].push(table.columns[measure][row]);
        byWord.set(terms[at][row], values);
      }
    }
    const pairs = [...byWord.values()]
      .map((values) => values.map(meanOf))
      .filter((means): means is number[] => !means.includes(null));
    const [nonFinal, final] = [0, 1].map((position) => pairs.map((means) => means[position]));
    return {
      measure,
      wordCount: pairs.length,
      final: meanOf(final),
      nonFinal: meanOf(nonFinal),
      test: pairedTTest(final, nonFinal) ?? null,
    };
  });
}
