import { STORY_FORMATS, type StoryFormat } from "@storyseam/formats";
import { BUNDLED_MODEL_DIGEST, GENRES } from "@storyseam/segmenter";
import * as v from "valibot";
import packageJson from "../../package.json" with { type: "json" };
import type { RecordingOptions } from "../recordings/read.ts";
import type { Reporting } from "../reporting.ts";
import type { SegmentOptions } from "../segment.ts";
import type { TranscriptionOptions } from "../transcription/server.ts";

/** What the machine that does a job decides for itself. No job can name a server to send audio to. */
export type MachineOptions = TranscriptionOptions & Pick<RecordingOptions, "cache">;

/** The options that a result depends on. */
export type Settings = Omit<
  SegmentOptions,
  keyof MachineOptions | keyof Reporting | "model" | "transcript"
> & {
  transcript?: false;
  format: StoryFormat;
  /** Whether audio without a timed transcript is to get one. */
  transcribes: boolean;
};

/** One recording to segment, as plain data for a thread or another machine. */
export interface Job {
  /** The release and the bundled model that it is meant for. */
  engine: string;
  files: { name: string; audio?: string; transcripts: string[] };
  /** The file to write. */
  out: string;
  model?: { path: string; digest: string };
  settings: Settings;
  force?: boolean;
}

export const ENGINE: string = `${packageJson.version}+${BUNDLED_MODEL_DIGEST.slice(0, 12)}`;

const number = v.optional(v.number());
const places = v.optional(v.array(v.number()));

const SettingsSchema = v.object({
  count: number,
  perHour: number,
  minLength: number,
  maxLength: number,
  depth: v.optional(v.picklist([1, 2])),
  keep: places,
  forbid: places,
  genre: v.optional(v.picklist(GENRES)),
  encoding: v.optional(v.string()),
  tracker: v.optional(
    v.custom<NonNullable<Settings["tracker"]>>((name) => typeof name === "string"),
    "yin",
  ),
  transcript: v.optional(v.literal(false)),
  format: v.optional(v.picklist(STORY_FORMATS.map(({ name }) => name)), "json"),
  transcribes: v.boolean(),
  // A new option must be added here, or batches would ignore it.
} satisfies Record<keyof Settings, unknown>);

const JobSchema = v.object({
  engine: v.string(),
  files: v.object({ name: v.string(), audio: v.optional(v.string()), transcripts: v.array(v.string()) }),
  out: v.string(),
  model: v.optional(v.object({ path: v.string(), digest: v.string() })),
  settings: SettingsSchema,
  force: v.optional(v.boolean()),
});

/** The settings among some options, in a fixed order. */
export function settingsOf(options: SegmentOptions): Settings {
  return v.parse(SettingsSchema, { ...options, transcribes: options.transcribe !== undefined });
}

export function machineOptionsOf(options: MachineOptions): MachineOptions {
  const { cache, transcribe, transcribeModel, transcribeLanguage, transcribePiece, transcribeTimeout } =
    options;
  return { cache, transcribe, transcribeModel, transcribeLanguage, transcribePiece, transcribeTimeout };
}

/** A job from a queue, without any field that is unknown here. Undefined if it is none. */
export function readJob(data: unknown): Job | undefined {
  const { success, output } = v.safeParse(JobSchema, data);
  return success ? output : undefined;
}

/** What messages call a job's recording. */
export function pathOf({ files }: Job): string {
  return files.audio ?? files.transcripts[0];
}

/** The files that are read for a job, the model aside. */
export function inputsOf({ files, settings }: Job): string[] {
  return [files.audio ?? [], settings.transcript === false ? [] : files.transcripts].flat();
}
