import type { RecordingView } from "@storyseam/archive/review";
import { t } from "./settings.ts";

type Unit = RecordingView["unit"];

function clock(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return parts
    .slice(parts[0] > 0 ? 0 : 1)
    .map((part, at) => String(part).padStart(at === 0 ? 1 : 2, "0"))
    .join(":");
}

/** Lines are shown as an editor numbers them, from 1. */
export function shownPlace(place: number, unit: Unit): string {
  return unit === "line" ? t().line(Math.floor(place) + 1) : clock(place);
}

export function exactPlace(place: number, unit: Unit): string {
  return shownPlace(place, unit) + (unit === "line" ? "" : `.${Math.floor(place * 10) % 10}`);
}

export function shownLength(length: number, unit: Unit): string {
  return unit === "line" ? t().lines(Math.ceil(length)) : clock(length);
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** The index of the last place that is not after `place`, or -1. Places ascend. */
export function indexAt(places: readonly number[], place: number): number {
  let low = 0;
  for (let high = places.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (places[middle] <= place) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function nearest(places: readonly number[], place: number): number {
  const at = indexAt(places, place);
  const [before = -Infinity, after = Infinity] = [places[at], places[at + 1]];
  if (places.length === 0) return place;
  return place - before <= after - place ? before : after;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
