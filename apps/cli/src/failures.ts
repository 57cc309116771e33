import { shortList } from "@storyseam/archive";
import { report } from "./terminal.ts";

/** The files that fail in work on many. Each is reported at once, and the work goes on. */
export class Failures {
  readonly #paths: string[] = [];

  add({ path, error }: { path: string; error: Error }): void {
    report(error);
    this.#paths.push(path);
    process.exitCode = 1;
  }

  /** Undefined if there were none. */
  summary(): string | undefined {
    const { length } = this.#paths;
    return length > 0 ? `${length} failed: ${shortList(this.#paths.toSorted())}` : undefined;
  }
}
