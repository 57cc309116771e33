import type { TimeSpan } from "@storyseam/core";
import { Mark } from "@storyseam/text";
import { firstAtLeast } from "../sorted.ts";
import type { TokenTimes } from "../token-times.ts";

/** How far a token may start from its pause, in seconds. It grows with how far its time is from one that was given. */
const REACH = { least: 0.6, perGuessedSecond: 0.3, most: 3 };
/** Recognisers stretch a word over a pause, so a start anywhere inside it is nearly as good as its end. */
const DISTANCE_INSIDE = 0.15;
/** What a gap of a second in the transcript is worth, where a comma is worth 1 and a full stop 2. */
const GAP_WORTH = 3;

/** The pause before each token, or -1. The longest pauses choose first, each the likeliest token within reach. */
export function attachPauses(
  marks: Uint8Array,
  { starts, guessed }: TokenTimes,
  gaps: Float32Array,
  pauses: readonly TimeSpan[],
): Int32Array {
  const pauseBefore = new Int32Array(starts.length).fill(-1);
  const latestStarts = starts.slice();
  for (let token = 1; token < latestStarts.length; token++) {
    latestStarts[token] = Math.max(latestStarts[token], latestStarts[token - 1]);
  }
  const lengths = pauses.map(({ start, end }) => end - start);
  for (const pause of [...pauses.keys()].sort((a, b) => lengths[b] - lengths[a])) {
    const { start, end } = pauses[pause];
    let best = -1;
    let bestScore = 0;
    const last = firstAtLeast(latestStarts, end + REACH.most);
    for (let token = Math.max(1, firstAtLeast(latestStarts, start - REACH.most)); token < last; token++) {
      if (pauseBefore[token] >= 0) continue;
      const time = starts[token];
      const distance =
        Math.max(start - time, time - end, 0) + DISTANCE_INSIDE * Math.min(Math.abs(time - end), 1);
      const reach = Math.min(REACH.least + REACH.perGuessedSecond * guessed[token], REACH.most);
      if (distance >= reach) continue;
      const worth =
        1 + Math.min(marks[token - 1], Mark.stop) + GAP_WORTH * Math.min(Math.max(gaps[token], 0), 1);
      const score = (1 - distance / reach) * worth;
      if (score <= bestScore) continue;
      best = token;
      bestScore = score;
    }
    if (best >= 0) pauseBefore[best] = pause;
  }
  return pauseBefore;
}
