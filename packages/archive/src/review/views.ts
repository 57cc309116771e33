// What the server tells the screens. A place is in seconds, or for untimed text in lines.
import type { StoryFormat } from "@storyseam/formats";
import type { BoundaryState } from "../edits/edits.ts";

/** How far work on another thread has come. */
export type Progress =
  { state: "waiting" } | { state: "working"; fraction: number } | { state: "failed"; error: string };

/** The size of an analysed recording, and how much of it is left to review. */
export interface Summary {
  state: "unreviewed" | "started" | "reviewed";
  unit: "second" | "line";
  length: number;
  storyCount: number;
  pendingCount: number;
}

/** A recording in the library. */
export interface Listing {
  name: string;
  hasAudio: boolean;
  hasTranscript: boolean;
  hasReference: boolean;
  status: Progress | Summary;
}

/** The folder that is served. Paths are relative to it. */
export interface LibraryView {
  folder: string;
  recordings: Listing[];
  /** The folders that hold an experiment's report. */
  reports: string[];
  /** Files that are part of no recording, and links that lead outside. */
  passedOver: string[];
  /** The name of the model file in use. Absent for the bundled model. */
  model?: string;
  /** Present while the model is being adapted, or if that failed. */
  adapting?: Progress;
}

/** What is said from one candidate to the next. */
export interface Passage {
  place: number;
  text: string;
  speaker?: string;
}

/** Values at ascending places. */
export interface Curve {
  places: number[];
  values: number[];
}

/** What stays the same while a recording is edited. */
export interface RecordingView {
  name: string;
  language: string;
  unit: "second" | "line";
  length: number;
  hasAudio: boolean;
  passages: Passage[];
  /** Where a mark may be snapped to, ascending. */
  onsets: number[];
  probability: Curve;
  /** Empty for audio alone. */
  similarity: Curve;
  reference?: { boundaries: number[]; titles?: string[] };
  /** The most stories worth offering. */
  mostStories: number;
  formats: readonly { name: StoryFormat; extensions: readonly string[] }[];
  notes: string[];
}

/** A place where a story begins, or nearly did. */
export interface Mark {
  place: number;
  probability: number;
  state: BoundaryState | "missed" | "rejected";
  /** A proposal so likely that it need not be heard. */
  isSure?: boolean;
}

/** A recording's stories as they stand. */
export interface StoriesView {
  /** To be sent back with a change, which is refused if someone else's came first. */
  revision: string;
  stories: { place: number; title: string }[];
  /** Least certain first, and the sure ones last. */
  marks: Mark[];
  /** The fewest stories that keep every confirmed boundary. */
  leastStories: number;
  /** There is a file of edits. */
  isEdited: boolean;
  canUndo: boolean;
  canRedo: boolean;
}
