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
  const changes: Record<string, Controls> = {
    "a count": { count: Math.ceil(starts.length / 2) },
    "length limits": { minLength: 30, maxLength: 120 },
    "an edit": { keep: [starts[1] / 2], forbid: [starts[1]] },
  };
  for (const [change, controls] of Object.entries(changes)) {
    const [seconds] = await sideBySide(
      bench,
      timed(() => chooseStories(analysis, controls)),
    );
    const what = `Choosing again for 3 h, with ${change}`;
    yield { what, figure: 1000 * seconds, unit: "ms", target: { of: "figure", atMost: 50 } };
  }
}
