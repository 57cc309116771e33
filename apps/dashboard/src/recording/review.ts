import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Mark, RecordingView, StoriesView } from "@storyseam/archive/review";
import { clamp, indexAt, nearest } from "../places.ts";
import { Viewport } from "../timeline/viewport.ts";
import { Player } from "./player.ts";
import { Saving } from "./saving.ts";

const isBoundary = ({ state }: Mark): boolean => state === "proposed" || state === "confirmed";

/** An open recording: what is selected in it, and what each of the editor's gestures asks of the server. */
export class Review {
  readonly view: RecordingView;
  readonly passagePlaces: number[];
  readonly player: Player;
  readonly viewport: Viewport;
  readonly saving: Saving;
  readonly dialog: Signal<"export" | "shift" | "help" | undefined> = signal();
  /** The start of the story whose title is being typed. */
  readonly renaming: Signal<number | undefined> = signal();
  #chosen: Signal<Mark | undefined> = signal();

  #states = computed(() => new Map(this.stories.marks.map(({ place, state }) => [place, state])));

  readonly starts: ReadonlySignal<number[]> = computed(() => this.stories.stories.map(({ place }) => place));
  /** The index of the story under the playhead. */
  readonly storyIndex: ReadonlySignal<number> = computed(() =>
    indexAt(this.starts.value, this.player.place.value),
  );

  #undecided = computed(() =>
    this.stories.marks.filter(({ state }) => state === "proposed" || state === "missed"),
  );

  /** What is left to decide, least certain first. */
  readonly queue: ReadonlySignal<Mark[]> = computed(() => {
    const decided = this.saving.unsent.value.flatMap((command) => ("place" in command ? command.place : []));
    // The same array draws nothing again.
    if (decided.length === 0) return this.#undecided.value;
    return this.#undecided.value.filter(({ place }) => !decided.includes(place));
  });

  /** A mark that has just been placed stays selected while the server's answer is awaited. */
  readonly selected: ReadonlySignal<Mark | undefined> = computed(() => {
    const chosen = this.#chosen.value;
    const saved = this.stories.marks.find(({ place }) => place === chosen?.place);
    return saved ?? (this.saving.unsent.value.length > 0 ? chosen : undefined);
  });

  /** The number of stories, counting what the slider has asked for. */
  readonly count: ReadonlySignal<number> = computed(
    () =>
      this.saving.unsent.value.findLast((command) => command.kind === "count")?.count ??
      this.starts.value.length,
  );

  constructor(view: RecordingView, stories: StoriesView) {
    this.view = view;
    this.passagePlaces = view.passages.map(({ place }) => place);
    this.player = new Player(view);

    this.saving = new Saving(view.name, stories);
    this.#chosen.value = this.queue.value[0];
    const place = this.#chosen.value?.place ?? 0;
    this.viewport = new Viewport(view.length, stories.stories.length, place);
    this.player.seek(place);
  }

  get stories(): StoriesView {
    return this.saving.stories.value;
  }

  /** The state of the boundary at which a story begins. The first needs no confirming. */
  stateAt(start: number): Mark["state"] {
    return this.#states.value.get(start) ?? "confirmed";
  }

  /** Selects the mark at a place, if there is one, and puts the playhead there. */
  select(place: number): void {
    this.#chosen.value = this.stories.marks.find((mark) => mark.place === place);
    this.seek(place);
  }

  seek(place: number): void {
    this.player.seek(place);
    this.viewport.reveal(this.player.place.value);
  }

  audition(mark: Mark | undefined): void {
    if (!mark) return;
    this.#chosen.value = mark;
    if (this.view.hasAudio) this.viewport.closeIn(mark.place);
    else this.viewport.reveal(mark.place);
    this.player.playAcross(mark.place);
  }

  stepInQueue(step: 1 | -1): void {
    const queue = this.queue.value;
    const at = queue.findIndex(({ place }) => place === this.selected.value?.place);
    this.audition(at < 0 ? queue[0] : queue.at((at + step) % queue.length));
  }

  stepInStories(step: 1 | -1): void {
    const starts = this.starts.value;
    const at = indexAt(starts, this.player.focus);
    // From the middle of a story, a step back goes to its start, as in any player.
    const isInside = step < 0 && this.player.focus - starts[at] > (this.view.hasAudio ? 2 : 0);
    this.select(starts[clamp(isInside ? at : at + step, 0, starts.length - 1)]);
  }

  /** Decides the selected mark, and if it was in the queue, goes on to the next. It stops where the doubt ends. */
  decide(kind: "accept" | "reject"): void {
    const mark = this.selected.value;
    if (!mark) return;
    const at = this.queue.value.findIndex(({ place }) => place === mark.place);
    const isSettled = mark.state === (kind === "accept" ? "confirmed" : "rejected");
    if (!isSettled) this.saving.send({ kind, place: mark.place });
    const queue = this.queue.value;
    if (at < 0 && !isSettled) return;
    const next = [queue[at], queue[0]].find((each) => each && (!each.isSure || mark.isSure || at < 0));
    if (next) this.audition(next);
    else this.#finish();
  }

  acceptAll(): void {
    this.saving.send({ kind: "acceptAll" });
    this.#finish();
  }

  add(near: number): void {
    const place = nearest(this.view.onsets, near);
    this.saving.send({ kind: "accept", place });
    this.#chosen.value = { place, probability: 0, state: "confirmed" };
  }

  /** Moves a boundary. A near miss that is moved is accepted at its new place. */
  move(mark: Mark | undefined, to: number | undefined): void {
    if (!mark || to === undefined || to === mark.place) return;
    this.saving.send({ kind: "move", place: mark.place, to });
    this.#chosen.value = { ...mark, place: to, state: "confirmed" };
    this.seek(to);
  }

  /** Moves the selected boundary to the next place where speech begins, and plays across it. */
  nudge(step: 1 | -1): void {
    const mark = this.selected.value;
    if (!mark) return;
    const { onsets } = this.view;
    const at = indexAt(onsets, mark.place);
    const to = onsets[step < 0 && onsets[at] < mark.place ? at : at + step];
    if (to === undefined || this.starts.value.includes(to)) return;
    this.move(mark, to);
    this.player.playAcross(to);
  }

  /** Undoes or redoes, and goes to the mark that this has brought back, if it is only one. */
  async travel(kind: "undo" | "redo"): Promise<void> {
    const before = this.#states.value;
    this.saving.send({ kind });
    await this.saving.settled;
    const changed = this.stories.marks.filter(({ place, state }) => before.get(place) !== state);
    const [only, another] = changed.some(isBoundary) ? changed.filter(isBoundary) : changed;
    if (!only || another) return;
    this.player.pause();
    this.select(only.place);
  }

  setCount(wanted: number): void {
    const count = Math.max(wanted, this.stories.leastStories);
    if (count !== this.count.value) this.saving.send({ kind: "count", count });
  }

  /** The start of the story that the selected boundary opens, or else of the one under the playhead. */
  get currentStart(): number {
    const mark = this.selected.value;
    return mark && isBoundary(mark) ? mark.place : this.starts.value[this.storyIndex.value];
  }

  #finish(): void {
    this.#chosen.value = undefined;
    this.player.pause();
  }
}
