import type { AudioDescription } from "@storyseam/audio/node";
import type { Reference, Transcript } from "@storyseam/core";
import {
  describeFile,
  type ReadOptions,
  readReference,
  readTranscript,
  spokenItems,
} from "@storyseam/formats";
import { detectLanguage, tokenize } from "@storyseam/text";
import { chaptersInside } from "./chapters/inside.ts";
import { concerning } from "./files/file-error.ts";
import { openInput, readWhole } from "./files/input.ts";
import { describeInput } from "./recordings/audio.ts";
import { isAudio } from "./recordings/roles.ts";
import type { Reporting } from "./reporting.ts";

/** What was understood of a transcript. Times are null for untimed text. */
export interface TranscriptSummary {
  /** As the file states it, or else as detected; `und` if neither. */
  language: string;
  start: number | null;
  end: number | null;
  /** What has times of its own. */
  timing: "words" | "cues" | "none";
  speakers: string[];
  /** A line for each cue, without markup or speaker labels. */
  text: string;
}

/** What was understood of a file. */
export type Inspection =
  | ({ kind: "audio"; chapters?: Reference; warnings?: string[] } & AudioDescription)
  | ({ kind: "transcript"; description: string } & TranscriptSummary)
  | ({ kind: "stories"; description: string } & Reference);

/** Reads audio, a transcript or a file of stories, and says what it holds. */
export async function inspectFile(path: string, options: ReadOptions & Reporting = {}): Promise<Inspection> {
  const input = await openInput(path);
  if (await isAudio(input)) {
    const { warnings, ...layout } = await describeInput(input, options);
    // Sound that can be read is worth describing even under a damaged tag.
    const chapters = await (typeof input.source === "string"
      ? chaptersInside(path).catch((error) => void options.onNote?.(`warning: ${error.message}`))
      : undefined);
    return {
      kind: "audio",
      ...layout,
      ...(chapters && { chapters }),
      ...(warnings.length > 0 && { warnings }),
    };
  }
  const bytes = await readWhole(input);
  const { kind, description } = describeFile(bytes, options);
  return concerning<Inspection>(input.name, () =>
    kind === "reference" || kind === "chapters" || kind === "result"
      ? { kind: "stories", description, ...readReference(bytes, options) }
      : { kind: "transcript", description, ...summarise(readTranscript(bytes, options)) },
  );
}

function summarise(transcript: Transcript): TranscriptSummary {
  const items = spokenItems(transcript);
  const texts = items.map(({ text }) => text);
  const cues = transcript.kind === "timed" ? transcript.cues : [];
  return {
    language: transcript.language ?? detectLanguage(tokenize(texts)) ?? "und",
    start: cues[0]?.start ?? null,
    end: cues.length > 0 ? cues.reduce((latest, { end }) => Math.max(latest, end), 0) : null,
    timing: cues.some(({ words }) => words) ? "words" : cues.length > 0 ? "cues" : "none",
    speakers: [...new Set(items.flatMap(({ speaker }) => speaker ?? []))],
    text: texts.join("\n"),
  };
}
