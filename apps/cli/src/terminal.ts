import { once } from "node:events";
import { inspect } from "node:util";
import type { Reporting } from "@storyseam/archive";

/** Work that ends sooner needs no bar. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const FIRST_LOG_MS = 2000;
const LOG_MS = 30_000;
/** Until this much is done, the pace is mostly that of starting. */
const LEAST_GAIN = 0.02;
const BAR_CELLS = 24;
const CLEAR_LINE = "\r\x1b[K";

export const terminal: { showsStacks: boolean } = { showsStacks: false };

let nextDrawMs = QUIET_MS;
let nextLogMs = FIRST_LOG_MS;
let barIsShown = false;
let begun = { task: "", fraction: 0, ms: 0 };

function clearBar(): void {
  if (barIsShown) process.stderr.write(CLEAR_LINE);
  barIsShown = false;
}

/** How far a task is, such as `40%, 3 min left`, going by its pace so far. */
function standing(fraction: number, task: string, nowMs: number): string {
  if (task !== begun.task || fraction < begun.fraction) begun = { task, fraction, ms: nowMs };
  const percent = `${Math.floor(100 * fraction)}%`;
  const gain = fraction - begun.fraction;
  if (gain === 0 || (gain < LEAST_GAIN && nowMs - begun.ms < LOG_MS)) return percent;
  const seconds = Math.ceil(((nowMs - begun.ms) * (1 - fraction)) / gain / 1000);
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${percent}, ${seconds} s left`;
  return `${percent}, ${minutes < 90 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`} left`;
}

const hasBar = () => process.stderr.isTTY && process.env.TERM !== "dumb";

function drawBar(fraction: number, task: string): void {
  if (!hasBar()) return;
  const nowMs = 1000 * process.uptime();
  const text = standing(fraction, task, nowMs);
  if (nowMs < nextDrawMs) return;
  nextDrawMs = nowMs + REDRAW_MS;
  const bar = "█".repeat(Math.round(fraction * BAR_CELLS)).padEnd(BAR_CELLS, "░");
  process.stderr.write(`${CLEAR_LINE}${task} ${bar} ${text}`);
  barIsShown = true;
}

function logProgress(fraction: number, task: string): void {
  const nowMs = 1000 * process.uptime();
  const text = standing(fraction, task, nowMs);
  if (nowMs < nextLogMs || fraction === 0 || fraction === 1) return;
  nextLogMs = nowMs + LOG_MS;
  note(`${task}: ${text}`);
}

/** A file's name may hold line breaks, or codes that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

/** Writes one line to standard error. */
export function note(line: string): void {
  clearBar();
  process.stderr.write(`${printable(line)}\n`);
}

/** Writes a failure to standard error: one line, and under `--debug` its stack and causes. */
export function report(error: unknown, preface = ""): void {
  note(`error: ${preface}${error instanceof Error ? error.message : error}`);
  if (terminal.showsStacks) process.stderr.write(`${inspect(error)}\n`);
}

/** Writes to standard output, no faster than it is read. */
export async function print(text: string | Iterable<string>): Promise<void> {
  clearBar();
  for (const piece of typeof text === "string" ? [text] : text) {
    if (!process.stdout.write(piece)) await once(process.stdout, "drain");
  }
}

export function printJson(value: unknown): Promise<void> {
  return print(`${JSON.stringify(value, null, 2)}\n`);
}

export type Field = [name: string, value: string | number];

/** Prints a name and a value on each line, the values under one another. */
export function printFields(fields: Field[]): Promise<void> {
  const width = Math.max(...fields.map(([name]) => name.length));
  return print(fields.map(([name, value]) => `${name.padEnd(width)}  ${printable(String(value))}\n`));
}

/** A number with its noun, such as `1 story` or `2 stories`. */
export function counted(count: number, noun: string): string {
  return `${count} ${count === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;
}

/** Notes and a progress bar, both on standard error. */
export const reporting: Reporting = { onNote: note, onProgress: drawBar };

/** The same for work that may take hours. Where there can be no bar, a line now and then tells the progress. */
export const longReporting: Reporting = {
  onNote: note,
  onProgress: (fraction, task) => (hasBar() ? drawBar : logProgress)(fraction, task),
};
