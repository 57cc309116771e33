import { shortList, transcribeRecordings } from "@storyseam/archive";
import { longReporting, note, print, printable, report } from "../terminal.ts";

interface Flags {
  url: string;
  model?: string;
  language?: string;
  piece?: number;
  timeout?: number;
  cache: boolean;
}

export async function run(
  input: string,
  { url, model, language, piece, timeout, cache }: Flags,
): Promise<void> {
  const failed: string[] = [];
  for await (const outcome of transcribeRecordings(input, {
    transcribe: url,
    transcribeModel: model,
    transcribeLanguage: language,
    transcribePiece: piece,
    transcribeTimeout: timeout,
    cache,
    ...longReporting,
  })) {
    if ("error" in outcome) {
      report(outcome.error);
      failed.push(outcome.path);
      process.exitCode = 1;
    } else await print(`${printable(outcome.transcript)}\n`);
  }
  if (failed.length > 0) note(`${failed.length} failed: ${shortList(failed)}`);
}
