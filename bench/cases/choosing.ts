import { readFileSync } from "node:fs";
import { measureFrames } from "@storyseam/audio";
import { openAudio } from "@storyseam/audio/node";
import { readTranscript } from "@storyseam/formats";
import { analyse, type Controls, chooseStories } from "@storyseam/segmenter";
import type { Bench } from "../bench.ts";
import { HOUR, speech, timedTranscript } from "../inputs.ts";
import { sideBySide, timed } from "../measure.ts";
import type { Row } from "../row.ts";

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const analysis = await analyse({
    audio: await measureFrames(openAudio(await speech(bench, 3 * HOUR, "wav"))),
    transcript: readTranscript(readFileSync(await timedTranscript(bench, 3 * HOUR))),
  });
  const starts = chooseStories(analysis).stories.map(({ start }) => start ?? 0);
  // Each run asks for something new, since titles and reasons are remembered.
  const changes: Record<string, (run: number) => Controls> = {
    "a count": (run) => ({ count: Math.ceil(starts.length / (2 + run / 3)) }),
    "length limits": (run) => ({ minLength: 30 + 5 * run, maxLength: 120 + 10 * run }),
    "an edit": (run) => ({ keep: [starts[1 + run] - 3], forbid: [starts[1 + run]] }),
  };
  for (const [change, controlsFor] of Object.entries(changes)) {
    let run = 0;
    const [seconds] = await sideBySide(
      bench,
      timed(() => chooseStories(analysis, controlsFor(run++))),
    );
    const what = `Choosing again for 3 h, with ${change}`;
    yield { what, figure: 1000 * seconds, unit: "ms", target: { of: "figure", atMost: 50 } };
  }
}
