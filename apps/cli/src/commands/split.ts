import { type SplitOptions, splitRecording } from "@storyseam/archive";
import { reporting } from "../progress.ts";
import { print, printable } from "../terminal.ts";

export async function run(audio: string, options: SplitOptions): Promise<void> {
  const paths = await splitRecording(audio, { ...options, ...reporting });
  await print(paths.map((path) => `${printable(path)}\n`));
}
