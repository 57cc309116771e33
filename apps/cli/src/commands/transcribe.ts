import { transcribeRecordings } from "@storyseam/archive";
import { Failures } from "../failures.ts";
import { longReporting } from "../progress.ts";
import { note, print, printable } from "../terminal.ts";

interface Flags {
  url: string;
  model?: string;
  language?: string;
  piece?: number;
  timeout?: number;
  cache: boolean;
}

export async function run(input: string, flags: Flags): Promise<void> {
  const outcomes = transcribeRecordings(input, {
    transcribe: flags.url,
    transcribeModel: flags.model,
    transcribeLanguage: flags.language,
    transcribePiece: flags.piece,
    transcribeTimeout: flags.timeout,
    cache: flags.cache,
    ...longReporting,
  });
  const failures = new Failures();
  for await (const outcome of outcomes) {
    if ("error" in outcome) failures.add(outcome);
    else await print(`${printable(outcome.transcript)}\n`);
  }
  const summary = failures.summary();
  if (summary) note(summary);
}
