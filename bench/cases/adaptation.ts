import type { LabelledRecording } from "@storyseam/core";
import { bundledModel } from "@storyseam/segmenter";
import { adaptingRows } from "../adapting.ts";
import type { Bench } from "../bench.ts";
import type { Row } from "../row.ts";
import { readDev } from "../scoring.ts";

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const episodes = await readDev(bench, "podcasts-zh");
  const showOf = ({ name }: LabelledRecording) => name.split("-")[0];
  const shows = [...new Set(episodes.map(showOf))].map((show) =>
    episodes.filter((episode) => showOf(episode) === show),
  );
  yield* adaptingRows("podcasts-zh, by show", shows, { model: await bundledModel(), tolerance: 30 });
}
