import { type TrainOptions, trainModel } from "@storyseam/archive";
import { counted, note, reporting } from "../terminal.ts";

export async function run(folders: string[], options: TrainOptions): Promise<void> {
  for (const { folder, recordingCount, boundaryCount } of await trainModel(folders, {
    ...options,
    ...reporting,
  })) {
    note(
      `${folder}: trained on ${counted(recordingCount, "recording")} with ${counted(boundaryCount, "boundary")}`,
    );
  }
  note(`wrote ${options.out}`);
}
