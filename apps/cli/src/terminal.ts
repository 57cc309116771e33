import { once } from "node:events";
import { inspect } from "node:util";
import type { Reporting } from "@storyseam/archive";

/** Work that ends sooner needs no bar. */
const QUIET_MS = 500;
const REDRAW_MS = 100;
const BAR_CELLS = 24;
const CLEAR_LINE = "\r\x1b[K";

export const terminal: { showsStacks: boolean } = { showsStacks: false };

let nextDrawMs = QUIET_MS;
let barIsShown = false;

function clearBar(): void {
  if (barIsShown) process.stderr.write(CLEAR_LINE);
  barIsShown = false;
}

function drawBar(fraction: number, task: string): void {
  const nowMs = 1000 * process.uptime();
  if (nowMs < nextDrawMs || !process.stderr.isTTY || process.env.TERM === "dumb") return;
  nextDrawMs = nowMs + REDRAW_MS;
  const bar = "█".repeat(Math.round(fraction * BAR_CELLS)).padEnd(BAR_CELLS, "░");
  process.stderr.write(`${CLEAR_LINE}${task} ${bar} ${Math.floor(100 * fraction)}%`);
  barIsShown = true;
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

/** Prints a name and a value on each line, the values under one another. */
export function printFields(fields: [name: string, value: string | number][]): Promise<void> {
  const width = Math.max(...fields.map(([name]) => name.length));
  return print(fields.map(([name, value]) => `${name.padEnd(width)}  ${printable(String(value))}\n`));
}

/** A number with its noun, such as `1 story` or `2 stories`. */
export function counted(count: number, noun: string): string {
  return `${count} ${count === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;
}

/** Notes and a progress bar, both on standard error. */
export const reporting: Reporting = { onNote: note, onProgress: drawBar };
