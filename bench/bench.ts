import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Row } from "./row.ts";

/** What every case is given. */
export interface Bench {
  /** The folder of corpora, if one was named. Read it through `corpus`. */
  corpora?: string;
  /** A folder for inputs and outputs, shared by the cases. */
  scratch: string;
  /** What the size of each input is multiplied by: 1, or less to see quickly that a case runs. */
  scale: number;
  /** How many times each timing is taken. */
  runs: number;
}

/** What each file in `cases/` exports as `run`. */
export type Case = (bench: Bench) => AsyncGenerator<Row>;

/** Ends a case that lacks a peer or a corpus. The rows that it has already given stand. */
export class Skipped extends Error {}

/** The path of a folder within the corpora, such as `news-zh/dev`. */
export function corpus({ corpora }: Bench, name: string): string {
  if (!corpora) throw new Skipped(`it needs ${name}: pass --corpora or set STORYSEAM_CORPORA`);
  const folder = join(corpora, name);
  if (!existsSync(folder)) throw new Skipped(`${folder} does not exist`);
  return folder;
}
