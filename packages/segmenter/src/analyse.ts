import { findSpeech, pausesBetween } from "@storyseam/audio";
import { type Frames, type Recording, StoryseamError, type TimeSpan } from "@storyseam/core";
import { adapted } from "./adaptation.ts";
import type { Analysis } from "./analysis.ts";
import { blended, deliveryAlone, deliveryAt, familiarity } from "./blend.ts";
import { findCandidates } from "./candidates.ts";
import { bundledParts } from "./model/bundled.ts";
import { type DefaultModel, type Genre, type PartSource, partsOf } from "./model/model.ts";
import { expectedCount, isLooseStory, looseSlack } from "./rate.ts";
import { scoreDelivery } from "./score-delivery.ts";
import { scoreWording } from "./score-wording.ts";
import { withStings } from "./stings.ts";
import { prepareTranscript } from "./synchronise.ts";
import { speechInTimes } from "./token-times.ts";
import { withUntranscribed } from "./untranscribed.ts";
import type { Wording } from "./wording.ts";

export interface DefaultAnalyseOptions {
  /** The bundled model by default. */
  model?: DefaultModel;
  /** By default it is told from the recording. */
  genre?: Genre;
}

/** How much delivery counts where it is only a hint. Pauses that the transcript shows have been counted already. */
const WEIGHT_OF_HINT = { alone: 0.12, besidePauses: 0.04 };
const TRUST_IN_FAMILIAR = 0.7;

interface Heard {
  audio: Frames;
  speech: TimeSpan[];
}

interface Settings {
  parts: PartSource;
  genre: Genre | undefined;
}

/** Finds and scores candidates as the default recipe does. */
export async function analyseByDefault(
  recording: Recording,
  { model, genre }: DefaultAnalyseOptions = {},
): Promise<Analysis> {
  const analysis = await analyseUnadapted(recording, { parts: model ? partsOf(model) : bundledParts, genre });
  return (model?.parts ?? []).filter((part) => part.kind === "adaptation").reduce(adapted, analysis);
}

async function analyseUnadapted({ audio, transcript }: Recording, settings: Settings): Promise<Analysis> {
  if (!audio && !transcript) throw new StoryseamError("a recording needs audio or a transcript");
  const heard = audio && { audio, seconds: audio.seconds, speech: findSpeech(audio) };
  const { wording, notes = [] } = (transcript && (await prepareTranscript(transcript, heard))) ?? {};
  if (wording?.tokens.ids.length) {
    const lastCueEnd =
      transcript?.kind === "timed" ? transcript.cues.reduce((end, cue) => Math.max(end, cue.end), 0) : null;
    const analysis = await analyseText(wording, audio?.seconds ?? lastCueEnd, heard, settings);
    return { ...analysis, notes: [...notes, ...analysis.notes] };
  }
  if (!heard) throw new StoryseamError("the transcript holds no words");
  if (transcript) notes.push("the transcript holds no words, so the audio alone is used");
  const analysis = await analyseAudio(heard, settings);
  return { ...analysis, notes: [...notes, ...analysis.notes] };
}

async function analyseAudio({ audio, speech }: Heard, { parts, genre }: Settings): Promise<Analysis> {
  const delivery = await scoreDelivery({ speech, audio }, parts);
  const span = { start: speech[0]?.start ?? 0, end: speech.at(-1)?.end ?? audio.seconds };
  const seconds = span.end - span.start;
  // A model that was taught one kind of recording knows its rate; one with a general part may be hearing any.
  const knowsRate =
    genre === "news" ||
    genre === "reading" ||
    (parts !== bundledParts && (await parts("delivery", "all")) && !(await parts("general", "all")));
  const logOdds = knowsRate ? delivery.logOdds : deliveryAlone(delivery.logOdds, seconds);
  const analysis = {
    language: "und",
    duration: audio.seconds,
    places: Float64Array.from(speech.slice(1), ({ start }) => start),
    span,
    logOdds,
    decoding: {
      slack: isLooseStory(seconds / (expectedCount(logOdds) + 1)) ? looseSlack() : 0,
      cohesionWeight: 0,
    },
    sources: [delivery.source],
    notes: delivery.notes,
  };
  return withStings(analysis, audio, speech);
}

async function analyseText(
  wording: Wording,
  duration: number | null,
  heard: Heard | undefined,
  settings: Settings,
): Promise<Analysis> {
  const { times, tokens } = wording;
  const written = times ? speechInTimes(times) : [];
  const speech = heard?.speech ?? written;
  const candidates = findCandidates(wording, pausesBetween(speech));
  const listen = () => scoreDelivery({ speech, audio: heard?.audio, wording }, settings.parts);
  const ofAudio = heard && speech.length >= 2 ? await listen() : undefined;
  const { expert, shares, ...scores } = await scoreWording(wording, candidates, {
    ...settings,
    pauses: ofAudio?.source.table.columns,
  });
  const analysis = {
    ...scores,
    language: wording.language,
    duration,
    places: candidates.times ?? Float64Array.from(candidates.tokens),
    span: times
      ? { start: times.starts[0], end: times.ends.reduce((end, time) => Math.max(end, time)) }
      : { start: 0, end: tokens.ids.length },
    text: { wording, tokens: candidates.tokens, shares },
  };
  if (speech.length < 2 || (!heard && expert?.classifier.columns.includes("pause.seconds"))) return analysis;

  const delivery = ofAudio ?? (await listen());
  const ofCandidates = deliveryAt(candidates.pauses, delivery.logOdds);
  const showsPauses = written.length > speech.length / 4;
  const hint = heard && !expert?.heard ? WEIGHT_OF_HINT[showsPauses ? "besidePauses" : "alone"] : 0;
  // Text must not drown out audio that would be trusted alone, unless its expert has heard it or knows it for talk.
  const leastTrust =
    heard && !expert?.heard && !expert?.storiesInHour
      ? TRUST_IN_FAMILIAR * familiarity(heard.audio.seconds)
      : 0;
  const { logOdds, weights } = blended(scores.logOdds, ofCandidates, { leastDelivery: hint, leastTrust });
  const isExact = heard && !expert && !isLooseStory(heard.audio.seconds / (expectedCount(logOdds) + 1));
  const both = {
    ...analysis,
    logOdds,
    decoding: isExact ? { ...scores.decoding, slack: 0 } : scores.decoding,
    sources: [
      ...scores.sources.map((source) => ({ ...source, weight: source.weight * weights.wording })),
      { ...delivery.source, rows: candidates.pauses, weight: weights.delivery },
    ],
    notes: [...scores.notes, ...delivery.notes],
  };
  return heard ? withStings(withUntranscribed(both, speech, delivery), heard.audio, speech) : both;
}
