import { type TrainOptions, trainModel } from "@storyseam/archive";
import { reporting } from "../progress.ts";
import { counted, note } from "../terminal.ts";

export async function run(folders: string[], options: TrainOptions): Promise<void> {
  const corpora = await trainModel(folders, { ...options, ...reporting });
  for (const { folder, recordingCount, boundaryCount } of corpora) {
    const size = `${counted(recordingCount, "recording")} with ${counted(boundaryCount, "boundary")}`;
    note(`${folder}: trained on ${size}`);
  }
  note(`wrote ${options.out}`);
}
