import { batch, type Signal, signal } from "@preact/signals";
import { clamp } from "../places.ts";

/** In seconds or lines. */
const LEAST_SPAN = 5;
const CLOSE_SPAN = 150;
/** A recording this short is legible as a whole. */
const LEGIBLE_SPAN = 420;
const EDGE_SHARE = 0.1;
/** Room for the start of a title. */
const STORY_PIXELS = 80;
/** Rather than hide only a little of a recording, its stories are squeezed. */
const NEARLY_ALL = 0.7;

/** The stretch of the recording that the timeline shows. */
export class Viewport {
  readonly from: Signal<number> = signal(0);
  readonly span: Signal<number>;
  readonly length: number;

  /** Begins around a place, with as many stories as can be told apart. */
  constructor(length: number, storyCount: number, place: number) {
    this.length = length;
    const share = innerWidth / STORY_PIXELS / storyCount;
    this.span = signal(share > NEARLY_ALL ? length : length * share);
    this.scrollTo(place - this.span.value / 2);
  }

  /** How far across the timeline a place is, from 0 to 1 if it is in view. */
  shareOf(place: number): number {
    return (place - this.from.value) / this.span.value;
  }

  placeAt(share: number): number {
    return clamp(this.from.value + share * this.span.value, 0, this.length);
  }

  scrollTo(from: number): void {
    this.from.value = clamp(from, 0, this.length - this.span.value);
  }

  /** Multiplies the span, keeping a place where it is, or if it is out of view bringing it to the middle. */
  zoom(factor: number, around: number): void {
    const share = this.shareOf(around);
    batch(() => {
      this.span.value = Math.min(Math.max(factor * this.span.value, LEAST_SPAN), this.length);
      this.scrollTo(around - (share >= 0 && share <= 1 ? share : 0.5) * this.span.value);
    });
  }

  /** Shows a place with enough detail to judge it. */
  closeIn(place: number): void {
    if (this.span.value > LEGIBLE_SPAN) this.span.value = CLOSE_SPAN;
    this.scrollTo(place - this.span.value / 2);
  }

  /** Turns the page when a place leaves it. */
  reveal(place: number): void {
    const share = this.shareOf(place);
    if (share < 0 || share > 1) this.scrollTo(place - EDGE_SHARE * this.span.value);
  }
}
