import { type Segmentation, StoryseamError } from "@storyseam/core";
import type { Analysis } from "./analysis.ts";
import { decode } from "./decoding/decode.ts";
import { nearest } from "./sorted.ts";
import { buildStories, marksOf } from "./stories.ts";

/** What an editor asks of the stories. Places and lengths are in seconds, or for untimed text in lines. */
export interface Controls {
  /** Exactly this many stories. */
  count?: number;
  /** This many stories an hour, rounded to a count. */
  perHour?: number;
  /** No story is shorter, the first and last included. */
  minLength?: number;
  /** No story is longer, the first and last included. */
  maxLength?: number;
  /** 2 gives each story its sub-topics, where it has any. */
  depth?: 1 | 2;
  /** Places that must be boundaries. */
  keep?: number[];
  /** Places that must not be. */
  forbid?: number[];
}

/** Chooses the stories of an analysed recording. It is cheap, so call it again when a control changes. */
export function chooseStories(analysis: Analysis, controls: Controls = {}): Segmentation {
  const { minLength = 0, maxLength = Infinity, keep = [], forbid = [] } = controls;
  const marks = marksOf(analysis);
  const inner = marks.subarray(1, -1);
  const count =
    controls.count ??
    (controls.perHour && Math.max(1, Math.round((controls.perHour * (analysis.duration ?? 0)) / 3600)));
  const rules = {
    marks,
    minLength,
    maxLength,
    kept: new Set(keep.map((place) => nearest(inner, place))),
    forbidden: new Set(forbid.map((place) => nearest(inner, place))),
  };
  const choice = decode(analysis, rules, count === undefined ? undefined : count - 1);
  if (!choice) throw new StoryseamError("the controls cannot all be met");
  return {
    version: 1,
    language: analysis.language,
    duration: analysis.duration && marks[marks.length - 1],
    stories: buildStories(analysis, choice),
  };
}
