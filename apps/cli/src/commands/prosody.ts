import {
  type AudioOptions,
  checkOutput,
  measureProsody,
  writeOutput,
  writeProsody,
} from "@storyseam/archive";
import { outputFile } from "../results.ts";
import { note, print, reporting } from "../terminal.ts";

interface Options extends AudioOptions {
  format?: "csv" | "json";
  out?: string;
  force?: boolean;
}

export async function run(audio: string, options: Options): Promise<void> {
  const out = outputFile(options.out);
  const { force, format = out?.toLowerCase().endsWith(".json") ? "json" : "csv" } = options;
  const protection = { force, inputs: [audio] };
  if (out) await checkOutput(out, protection);
  const rows = writeProsody(await measureProsody(audio, { ...options, ...reporting }), format);
  if (!out) return print(rows);
  await writeOutput(out, rows, protection);
  note(`wrote ${out}`);
}
