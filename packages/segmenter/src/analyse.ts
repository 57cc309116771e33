import { findSpeech, pausesBetween } from "@storyseam/audio";
import { predictMargins } from "@storyseam/classifiers";
import { type Frames, type Recording, StoryseamError, type TimeSpan } from "@storyseam/core";
import type { Analysis, Source } from "./analysis.ts";
import { blended, deliveryAlone, NO_PAUSE_LOG_ODDS, untaughtBlend } from "./blend.ts";
import { findCandidates } from "./candidates.ts";
import { deliveryFeatures } from "./features/delivery.ts";
import { bundledParts } from "./model/bundled.ts";
import { type DefaultModel, type Genre, type PartSource, partsOf } from "./model/model.ts";
import { usualBoundaryCount } from "./rate.ts";
import { scoreWording } from "./score-wording.ts";
import { prepareTranscript } from "./synchronise.ts";
import { speechInTimes } from "./token-times.ts";
import type { Wording } from "./wording.ts";

export interface DefaultAnalyseOptions {
  /** The bundled model by default. */
  model?: DefaultModel;
  /** By default it is told from the recording. */
  genre?: Genre;
}

interface Settings {
  parts: PartSource;
  genre: Genre | undefined;
}

/** Finds and scores candidates as the default recipe does. */
export async function analyseByDefault(
  recording: Recording,
  options: DefaultAnalyseOptions = {},
): Promise<Analysis> {
  const { audio, transcript } = recording;
  if (!audio && !transcript) throw new StoryseamError("a recording needs audio or a transcript");
  const settings = { parts: options.model ? partsOf(options.model) : bundledParts, genre: options.genre };
  const speech = audio && findSpeech(audio);
  const prepared =
    transcript &&
    (await prepareTranscript(transcript, audio && speech && { seconds: audio.seconds, speech }));
  const notes = prepared?.notes ?? [];
  if (audio && speech && !prepared?.wording.tokens.ids.length) {
    const analysis = await analyseAudio(audio, speech, settings);
    if (prepared) notes.push("the transcript holds no words, so the audio alone is used");
    return { ...analysis, notes: [...notes, ...analysis.notes] };
  }
  if (!prepared?.wording.tokens.ids.length) throw new StoryseamError("the transcript holds no words");
  const analysis = await analyseText(prepared.wording, audio, speech, settings);
  const lastCueEnd =
    transcript?.kind === "timed" ? transcript.cues.reduce((end, cue) => Math.max(end, cue.end), 0) : null;
  return { ...analysis, duration: audio?.seconds ?? lastCueEnd, notes: [...notes, ...analysis.notes] };
}

async function analyseAudio(audio: Frames, speech: TimeSpan[], settings: Settings): Promise<Analysis> {
  const { logOdds, source, notes } = await scoreDelivery(speech, audio, settings.parts);
  const span = { start: speech[0]?.start ?? 0, end: speech.at(-1)?.end ?? audio.seconds };
  return {
    language: "und",
    duration: audio.seconds,
    places: Float64Array.from(speech.slice(1), ({ start }) => start),
    span,
    logOdds:
      settings.genre === "news" || settings.parts !== bundledParts
        ? logOdds
        : deliveryAlone(logOdds, usualBoundaryCount(span.end - span.start)),
    decoding: { slack: 0, cohesionWeight: 0 },
    sources: [source],
    notes,
  };
}

async function analyseText(
  wording: Wording,
  audio: Frames | undefined,
  heard: TimeSpan[] | undefined,
  settings: Settings,
): Promise<Omit<Analysis, "duration">> {
  const { times, tokens } = wording;
  const speech = heard ?? (times ? speechInTimes(times) : []);
  const candidates = findCandidates(wording, pausesBetween(speech));
  const { logOdds, decoding, source, expert, shares, notes } = await scoreWording(
    wording,
    candidates,
    settings,
  );
  const analysis = {
    language: wording.language,
    places: candidates.times ?? Float64Array.from(candidates.tokens),
    span: times
      ? { start: times.starts[0], end: times.ends.reduce((end, time) => Math.max(end, time)) }
      : { start: 0, end: tokens.ids.length },
    logOdds,
    decoding,
    sources: [source],
    text: { wording, tokens: candidates.tokens, shares },
    notes,
  };
  const readsGaps = source.trees.columns.includes("pause.seconds");
  if (speech.length < 2 || (!audio && readsGaps && expert)) return analysis;

  const delivery = await scoreDelivery(speech, audio, settings.parts);
  const ofCandidates = Float64Array.from(candidates.pauses, (pause) =>
    Math.max(delivery.logOdds[pause] ?? -Infinity, NO_PAUSE_LOG_ODDS),
  );
  const blend = (audio && expert?.blend) || untaughtBlend(logOdds, ofCandidates, audio ? 0.25 : 0);
  return {
    ...analysis,
    logOdds: blended(logOdds, ofCandidates, blend),
    sources: [
      { ...source, weight: blend.wording },
      { ...delivery.source, rows: candidates.pauses, weight: blend.delivery },
    ],
    notes: audio ? [...notes, ...delivery.notes] : notes,
  };
}

async function scoreDelivery(speech: TimeSpan[], audio: Frames | undefined, parts: PartSource) {
  const own = await parts("delivery", "all");
  const trees = (own ?? (await bundledParts("delivery", "all")))?.trees;
  if (!trees) throw new Error("the bundled model has no delivery part");
  const table = deliveryFeatures(speech, audio);
  const source: Source = { trees, table, weight: 1 };
  const notes = own ? [] : ["the model has learned from no audio, so the bundled one judges the pauses"];
  return { logOdds: predictMargins(trees, table), source, notes };
}
