import { extname } from "node:path";
import { looksLikeAudio } from "@storyseam/audio";
import type { Format, ReadOptions } from "@storyseam/formats";
import { FileError } from "../files/file-error.ts";
import { type Input, openInput } from "../files/input.ts";
import {
  AUDIO_NAME,
  CHAPTERS_NAME,
  EDITS_NAME,
  PICTURE_NAME,
  REFERENCE_NAME,
  RESULT_NAME,
  TRANSCRIPT_NAME,
} from "../files/names.ts";

/** What a file is to a recording. A file that cannot be read has the role that its name claims, and fails later. */
export type Role =
  | { role: "audio" | "ignored" }
  | { role: "transcript" | "reference"; format?: Format }
  | { role: "unknown"; description: string };

/** Whether to read an input as audio. Junk under a name such as `a.mp3` is, so that the refusal speaks of audio. */
export async function isAudio(input: Input): Promise<boolean> {
  if (looksLikeAudio(input.head)) return true;
  if (!AUDIO_NAME.test(input.name)) return false;
  // A stream cannot be read twice.
  if (typeof input.source !== "string") return true;
  const { describeText } = await import("../files/text.ts");
  const found = await describeText(input, {}).catch(() => undefined);
  return found?.kind !== "transcript" || found.format === "plain-text";
}

export async function roleOf(path: string, options: ReadOptions): Promise<Role> {
  if (RESULT_NAME.test(path) || PICTURE_NAME.test(path)) return { role: "ignored" };
  if (EDITS_NAME.test(path)) return { role: "reference", format: "stories" };
  if (REFERENCE_NAME.test(path)) return { role: "reference", format: "reference" };
  if (CHAPTERS_NAME.test(path)) return { role: "reference" };
  try {
    const input = await openInput(path);
    if (await isAudio(input)) return { role: "audio" };
    const { describeText } = await import("../files/text.ts");
    const { kind, format, description } = await describeText(input, options);
    if (kind === "result") return { role: "ignored" };
    if (kind === "reference" || kind === "chapters") return { role: "reference", format };
    if (kind === "unreadable") return roleByName(path, description);
    // Scripts, logs and tables of numbers are all plain text too.
    const isStray = format === "plain-text" && extname(path) !== "" && !TRANSCRIPT_NAME.test(path);
    return kind === "other" || isStray ? { role: "unknown", description } : { role: kind, format };
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return roleByName(path, "unreadable");
  }
}

function roleByName(path: string, description: string): Role {
  if (AUDIO_NAME.test(path)) return { role: "audio" };
  return TRANSCRIPT_NAME.test(path) ? { role: "transcript" } : { role: "unknown", description };
}
