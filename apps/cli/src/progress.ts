import type { Reporting } from "@storyseam/archive";
import { note, showStatus } from "./terminal.ts";

/** Work that ends sooner needs no bar. */
const BAR_PACE = { firstMs: 500, everyMs: 100 };
const LOG_PACE = { firstMs: 2000, everyMs: 30_000 };
/** Until this much is done, the pace is mostly that of starting. */
const LEAST_GAIN = 0.02;
const BAR_CELLS = 24;

const nowMs = () => 1000 * process.uptime();
const hasBar = () => process.stderr.isTTY && process.env.TERM !== "dumb";

/** Gives a check that holds once in each interval. */
function paced({ firstMs, everyMs }: typeof BAR_PACE): () => boolean {
  let nextMs = firstMs;
  return () => {
    if (nowMs() < nextMs) return false;
    nextMs = nowMs() + everyMs;
    return true;
  };
}

const isTimeToDraw = paced(BAR_PACE);
const isTimeToLog = paced(LOG_PACE);
let begun = { task: "", fraction: 0, ms: 0 };

/** How far a task is, such as `40%, 3 min left`, going by its pace so far. */
function standing(fraction: number, task: string): string {
  if (task !== begun.task || fraction < begun.fraction) begun = { task, fraction, ms: nowMs() };
  const percent = `${Math.floor(100 * fraction)}%`;
  const gain = fraction - begun.fraction;
  const spentMs = nowMs() - begun.ms;
  if (gain === 0 || (gain < LEAST_GAIN && spentMs < LOG_PACE.everyMs)) return percent;
  return `${percent}, ${roughly(Math.ceil((spentMs * (1 - fraction)) / gain / 1000))} left`;
}

function roughly(seconds: number): string {
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`;
}

function drawBar(fraction: number, task: string): void {
  if (!hasBar()) return;
  const text = standing(fraction, task);
  if (!isTimeToDraw()) return;
  const bar = "█".repeat(Math.round(fraction * BAR_CELLS)).padEnd(BAR_CELLS, "░");
  showStatus(`${task} ${bar} ${text}`);
}

function logProgress(fraction: number, task: string): void {
  const text = standing(fraction, task);
  if (fraction > 0 && fraction < 1 && isTimeToLog()) note(`${task}: ${text}`);
}

/** Notes and a progress bar, both on standard error. */
export const reporting: Reporting = { onNote: note, onProgress: drawBar };

/** The same for work that may take hours. Where there can be no bar, a line now and then tells the progress. */
export const longReporting: Reporting = {
  onNote: note,
  onProgress: (fraction, task) => (hasBar() ? drawBar : logProgress)(fraction, task),
};
