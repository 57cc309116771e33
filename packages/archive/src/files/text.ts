// Everything that parses text files is reached through this module. Load it with `import()` on any path that
// audio alone takes, since the parsers cost more to load than a short recording does to analyse.
import type { Transcript } from "@storyseam/core";
import { describeFile, type FileDescription, type ReadOptions, readTranscript } from "@storyseam/formats";
import { concerning } from "./file-error.ts";
import { type Input, readWhole } from "./input.ts";

export async function describeText(input: Input, options: ReadOptions): Promise<FileDescription> {
  return describeFile(await readWhole(input), options);
}

export function parseTranscript(input: Input, options: ReadOptions): Promise<Transcript> {
  return concerning(input.name, async () => readTranscript(await readWhole(input), options));
}
