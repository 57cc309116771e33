import type { Candidates } from "../candidates.ts";
import { firstAtLeast, quantile } from "../sorted.ts";
import { gapsBefore } from "../token-times.ts";
import type { Wording } from "../wording.ts";
import { type Columns, column, Neighbourhoods, ranks, shifted, zScores } from "./columns.ts";

/** Each pause's length by itself, against all the recording's, and against its neighbours'. */
export function pauseFeatures(seconds: Float32Array, times: ArrayLike<number>): Columns {
  const rows = seconds.length;
  const real = seconds.filter((length) => length >= 0.2);
  const over = (scale: number) => seconds.map((length) => (length + 0.05) / (scale + 0.05));
  const longer = ranks(seconds).map((rank) => (1 - rank) * rows);
  const minutes = (times[rows - 1] - times[0] + 30) / 60;
  const columns: Columns = {
    "pause.seconds": seconds,
    "pause.overMedian": over(quantile(real, 0.5)),
    "pause.overLong": over(quantile(real, 0.9)),
    "pause.asLongPerMinute": longer.map((count) => count / minutes),
    "pause.previous": shifted(seconds, -1),
    "pause.next": shifted(seconds, 1),
  };
  for (const reach of [4, 12, 40]) {
    const around = new Neighbourhoods(times, reach);
    const { before, after } = around.peaks(seconds, 0.1);
    columns[`pause.overPeak${reach}`] = column(
      rows,
      (row) => seconds[row] / Math.max(before[row], after[row]),
    );
    if (reach === 40) continue;
    columns[`pause.overPeakBefore${reach}`] = column(rows, (row) => seconds[row] / before[row]);
    columns[`pause.overPeakAfter${reach}`] = column(rows, (row) => seconds[row] / after[row]);
  }
  return columns;
}

/** What the transcript's own times show: gaps, and how fast the words come on each side. */
export function gapFeatures({ times }: Wording, candidates: Candidates): Columns {
  if (!times) return {};
  const { tokens } = candidates;
  const rows = tokens.length;
  const gaps = gapsBefore(times);
  const seconds = column(rows, (row) => Math.max(gaps[tokens[row]], 0));
  const starts = times.starts.slice().sort();
  const pace = starts.length / (starts[starts.length - 1] - starts[0] + 1);
  const paceOver = (reach: number) =>
    column(rows, (row) => {
      const time = times.starts[tokens[row]];
      return Math.abs((firstAtLeast(starts, time + reach) - firstAtLeast(starts, time)) / reach) / pace;
    });
  const logs = seconds.map((length) => Math.log(length + 0.1));
  const usualLogs = new Neighbourhoods(candidates.times ?? [], 25).means(logs);
  // An aligner may give a pause to the word on either side.
  const withWords = column(rows, (row) => times.ends[tokens[row]] - times.starts[tokens[row] - 1]);
  return {
    ...pauseFeatures(seconds, candidates.times ?? []),
    "pause.z": zScores(logs),
    "pause.overNearby": logs.map((log, row) => log - usualLogs[row]),
    "pause.withWords": withWords,
    "pause.withWordsRank": ranks(withWords),
    "pause.overlap": column(rows, (row) => Math.max(-gaps[tokens[row]], 0)),
    "pace.before5": paceOver(-5),
    "pace.before20": paceOver(-20),
    "pace.after5": paceOver(5),
    "pace.after20": paceOver(20),
    "pace.farAfter": paceOver(60),
    "pace.farBefore": paceOver(-60),
  };
}
