import { type SplitOptions, splitRecording } from "@storyseam/archive";
import { print, printable, reporting } from "../terminal.ts";

export async function run(audio: string, options: SplitOptions): Promise<void> {
  const paths = await splitRecording(audio, { ...options, ...reporting });
  await print(paths.map((path) => `${printable(path)}\n`));
}
