import type { TimedTranscript } from "@storyseam/core";
import type { JsonObject } from "../syntax/json.ts";
import { speakingSeconds } from "../syntax/prose.ts";
import { timedTranscript } from "./cues.ts";
import { numberIn, objectsIn, requireSegment, stringIn } from "./json-fields.ts";
import { cuesOfTokens } from "./words.ts";

/** A Podcasting 2.0 JSON transcript, whose segments are either phrases or single words. */
export function readPodcastTranscript(json: JsonObject): TimedTranscript {
  const segments = objectsIn(json.segments, "segments").map(
    ({ startTime, endTime, body, speaker }, index) => ({
      ...requireSegment({ start: numberIn(startTime), end: numberIn(endTime), text: stringIn(body) }, index),
      speaker: stringIn(speaker),
    }),
  );
  const words = segments.filter(({ text }) => !text.trim().includes(" ") && speakingSeconds(text) < 1);
  return timedTranscript(words.length > segments.length * 0.9 ? cuesOfTokens(segments) : segments);
}
