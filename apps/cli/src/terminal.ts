import { once } from "node:events";
import { inspect } from "node:util";

const CLEAR_LINE = "\r\x1b[K";

export const terminal: { showsStacks: boolean } = { showsStacks: false };

let hasStatus = false;

/** Shows a line on a terminal until anything else is written. */
export function showStatus(line: string): void {
  process.stderr.write(CLEAR_LINE + line);
  hasStatus = true;
}

function clearStatus(): void {
  if (hasStatus) process.stderr.write(CLEAR_LINE);
  hasStatus = false;
}

/** A file's name may hold line breaks, or codes that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

/** Writes one line to standard error. */
export function note(line: string): void {
  clearStatus();
  process.stderr.write(`${printable(line)}\n`);
}

/** Writes a failure to standard error: one line, and under `--debug` its stack and causes. */
export function report(error: unknown, preface = ""): void {
  note(`error: ${preface}${error instanceof Error ? error.message : error}`);
  if (terminal.showsStacks) process.stderr.write(`${inspect(error)}\n`);
}

/** Writes to standard output, no faster than it is read. */
export async function print(text: string | Iterable<string>): Promise<void> {
  clearStatus();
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
