import type { Story } from "@storyseam/core";
import { analyse, chooseStories, storiesAt } from "@storyseam/segmenter";
import { type Bench, corpus } from "../bench.ts";
import type { Row } from "../row.ts";
import { readTitled, rouge1, unitsOf } from "../titles/titled-stories.ts";

const TARGETS = { "podcasts-zh": 0.19, "podcasts-en": 0.12 };

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The story that takes up most of a span. */
function storyOver(stories: Story[], from: number, to: number): Story {
  const overlap = ({ start, end }: Story) => Math.min(end ?? 0, to) - Math.max(start ?? 0, from);
  return stories.reduce((best, story) => (overlap(story) > overlap(best) ? story : best));
}

export async function* run(bench: Bench): AsyncGenerator<Row> {
  for (const [name, atLeast] of Object.entries(TARGETS)) {
    const given: number[] = [];
    const found: number[] = [];
    for (const recording of await readTitled(corpus(bench, `${name}/dev`))) {
      const { boundaries, titles = [] } = recording.reference;
      const analysis = await analyse(recording);
      const end = analysis.duration ?? 0;
      const edges = [0, ...boundaries, end];
      const atReference = storiesAt(
        analysis,
        boundaries.filter((time) => time < end),
      ).stories;
      const chosen = chooseStories(analysis).stories;
      for (const [at, title] of titles.entries()) {
        const units = unitsOf(title);
        if (units.length === 0) continue;
        const scoreIn = (stories: Story[]) =>
          rouge1(units, unitsOf(storyOver(stories, edges[at], edges[at + 1]).title));
        given.push(scoreIn(atReference));
        found.push(scoreIn(chosen));
      }
    }
    yield {
      what: `${name} dev, titles' ROUGE-1 F, true boundaries`,
      figure: mean(given),
      target: { of: "figure", atLeast },
    };
    yield { what: `${name} dev, titles' ROUGE-1 F, found boundaries`, figure: mean(found) };
  }
}
