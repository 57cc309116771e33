import {
  type AudioOptions,
  checkOutput,
  measureProsody,
  writeOutput,
  writeProsody,
} from "@storyseam/archive";
import type { Command } from "commander";
import { reporting } from "../progress.ts";
import { chosenFormat, outputFile } from "../results.ts";
import { note, print } from "../terminal.ts";

interface Options extends AudioOptions {
  format?: "csv" | "json";
  out?: string;
  force?: boolean;
}

export async function run(audio: string, options: Options, command: Command): Promise<void> {
  const out = outputFile(options.out);
  const format = chosenFormat(["csv", "json"], options, command);
  const protection = { force: options.force, inputs: [audio] };
  if (out) await checkOutput(out, protection);
  const rows = writeProsody(await measureProsody(audio, { ...options, ...reporting }), format);
  if (!out) return print(rows);
  await writeOutput(out, rows, protection);
  note(`wrote ${out}`);
}
