import type { Frames } from "@storyseam/core";
import type { Block } from "../blocks.ts";

/** A tracker's verdict on every frame. One that measures intensity too may give its own. */
export type PitchTrack = Pick<Frames, "f0Hz" | "periodicity"> & Partial<Pick<Frames, "intensityDb">>;

/** Follows the pitch of one recording. */
export interface PitchTracker {
  /** Takes the next block. Its samples are valid only during the call. */
  push(block: Block): void;
  finish(): PitchTrack | Promise<PitchTrack>;
}
