import type { TimeSpan } from "@storyseam/core";
import type { AnalysedText, Analysis } from "./analysis.ts";
import { deliveryAlone } from "./blend.ts";
import type { DeliveryScores } from "./score-delivery.ts";
import { firstAtLeast, nearest, runningTotals } from "./sorted.ts";

/** A transcript may pass over this much sound between two words, such as laughter or an aside. */
const MOST_SKIPPED_SECONDS = 20;

/** Where a transcript leaves out part of the speech, the pauses there become candidates, judged as for audio alone. */
export function withUntranscribed(
  analysis: Analysis & { text: AnalysedText },
  speech: readonly TimeSpan[],
  delivery: DeliveryScores,
): Analysis {
  const { places, text } = analysis;
  const wordStarts = text.wording.times?.starts.slice().sort() ?? new Float64Array();
  const heardBefore = runningTotals(speech.map(({ start, end }) => end - start));
  const onsets = speech.map(({ start }) => start);
  const added: number[] = [];
  let seconds = 0;
  for (let word = 0, from = 0; word <= wordStarts.length; word++) {
    const to = firstAtLeast(onsets, (wordStarts[word] ?? Infinity) - 1);
    if (heardBefore[to] - heardBefore[from] > MOST_SKIPPED_SECONDS) {
      seconds += heardBefore[to] - heardBefore[from];
      for (let stretch = Math.max(from, 1); stretch < to; stretch++)
        if (places[nearest(places, onsets[stretch])] !== onsets[stretch]) added.push(stretch - 1);
    }
    from = firstAtLeast(onsets, wordStarts[word] + 0.5);
  }
  if (added.length === 0) return analysis;

  const span = {
    start: Math.min(analysis.span.start, speech[0].start),
    end: Math.max(analysis.span.end, speech[speech.length - 1].end),
  };
  const alone = deliveryAlone(delivery.logOdds, span.end - span.start);
  const all = [
    ...Array.from(places, (place, candidate) => ({ place, candidate, pause: -1 })),
    ...added.map((pause) => ({ place: speech[pause + 1].start, candidate: -1, pause })),
  ].sort((a, b) => a.place - b.place);
  let token = 0;
  const tokens = Int32Array.from(all, ({ place, candidate }) => {
    token = Math.max(token, text.tokens[candidate] ?? firstAtLeast(wordStarts, place));
    return token;
  });
  return {
    ...analysis,
    span,
    places: Float64Array.from(all, ({ place }) => place),
    logOdds: Float64Array.from(all, ({ candidate, pause }) => analysis.logOdds[candidate] ?? alone[pause]),
    text: { ...text, tokens },
    sources: analysis.sources.map((source) => ({
      ...source,
      rows: Int32Array.from(all, ({ candidate, pause }) =>
        candidate >= 0
          ? (source.rows?.[candidate] ?? candidate)
          : source.table === delivery.source.table
            ? pause
            : -1,
      ),
    })),
    notes: [
      ...analysis.notes,
      `the transcript leaves out about ${Math.round(seconds)} s of sound, which is judged by the audio alone`,
    ],
  };
}
