import { batch, type Signal, signal } from "@preact/signals";
import type { Command, StoriesView } from "@storyseam/archive/review";
import { get, pause, post, RequestError } from "../api.ts";
import { complain, notify } from "../notices.tsx";
import { t } from "../settings.ts";

const RETRY_MS = 1000;
const CONFLICT = 409;
/** No answer, or a server that has restarted and is still analysing. */
const PASSING = [0, 503];

let busyCount = 0;

addEventListener("beforeunload", (event) => busyCount > 0 && event.preventDefault());

/** A recording's stories as the server has saved them, and the commands that are on their way to it. */
export class Saving {
  readonly stories: Signal<StoriesView>;
  readonly unsent: Signal<Command[]> = signal([]);
  readonly isStalled: Signal<boolean> = signal(false);
  /** Resolves when every command sent so far has been answered. */
  settled: Promise<void> = Promise.resolve();
  #name: string;

  constructor(name: string, stories: StoriesView) {
    this.#name = name;
    this.stories = signal(stories);
  }

  send(command: Command): void {
    const queue = this.unsent.value;
    // Of the counts that the slider passes while an answer is awaited, only the last matters.
    const isOvertaken = queue.length > 1 && command.kind === "count" && queue.at(-1)?.kind === "count";
    this.unsent.value = [...(isOvertaken ? queue.slice(0, -1) : queue), command];
    if (queue.length === 0) this.settled = this.#drain();
  }

  /** Takes in what another tab or program has saved. */
  async refresh(): Promise<void> {
    const before = this.stories.value;
    const latest = await get<StoriesView>("stories", { name: this.#name }).catch(() => before);
    if (this.stories.value === before && this.unsent.value.length === 0) this.stories.value = latest;
  }

  async #drain(): Promise<void> {
    busyCount++;
    while (this.unsent.value.length > 0) {
      const body = { revision: this.stories.value.revision, command: this.unsent.value[0] };
      try {
        const stories = await post<StoriesView>("stories", { name: this.#name }, body);
        batch(() => {
          this.stories.value = stories;
          this.unsent.value = this.unsent.value.slice(1);
        });
      } catch (error) {
        const status = error instanceof RequestError ? error.status : 0;
        if (!PASSING.includes(status)) {
          this.#giveUp(status, error as Error);
          continue;
        }
        this.isStalled.value = true;
        await pause(RETRY_MS);
      }
    }
    this.isStalled.value = false;
    busyCount--;
  }

  #giveUp(status: number, error: Error): void {
    if (status === CONFLICT) {
      notify(t().conflict, "problem");
      this.unsent.value = [];
      void this.refresh();
    } else {
      complain(error);
      this.unsent.value = this.unsent.value.slice(1);
    }
  }
}
