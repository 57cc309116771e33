import type { StoriesView } from "@storyseam/archive/review";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { shownPlace } from "../places.ts";
import type { Review } from "../recording/review.ts";
import { across, shareAcross } from "./pointer.ts";

const STEPS = {
  second: [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600],
  line: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 20_000],
};
const TICK_PIXELS = 110;
/** A label nearer to the edge would be cut off. */
const LABEL_PIXELS = 56;
/** In less room, no title could be read. */
const TITLE_PIXELS = 52;

export function Ruler({ review: { view, viewport } }: { review: Review }): JSX.Element {
  const span = viewport.span.value;
  const least = (span * TICK_PIXELS) / innerWidth;
  const step = STEPS[view.unit].find((each) => each >= least) ?? Math.ceil(least);
  const first = Math.ceil(viewport.from.value / step);
  const ticks = Array.from({ length: span / step + 1 }, (_, at) => (first + at) * step).filter(
    (place) => (1 - viewport.shareOf(place)) * innerWidth >= LABEL_PIXELS,
  );
  return (
    <div class="lane ruler" aria-hidden="true">
      <span />
      <div class="strip">
        {ticks.map((place) => (
          <span key={place} style={{ left: across(viewport.shareOf(place)) }}>
            {shownPlace(place, view.unit)}
          </span>
        ))}
      </div>
    </div>
  );
}

interface SpansProps {
  name: string;
  label: string;
  review: Review;
  stories: StoriesView["stories"];
}

/** Stories as titled blocks. One that begins out of view keeps its title in view. */
export function Spans({ name, label, review: { view, viewport }, stories }: SpansProps): JSX.Element {
  return (
    <div class={`lane ${name}`}>
      <span class="lane-name">{label}</span>
      <div class="strip" lang={view.language}>
        {stories.map(({ place, title }, at) => {
          const left = Math.max(0, viewport.shareOf(place));
          const width = Math.min(1, viewport.shareOf(stories[at + 1]?.place ?? view.length)) - left;
          return (
            width > 0 && (
              <div key={place} style={{ left: across(left), width: across(width) }}>
                {width * innerWidth >= TITLE_PIXELS && <span class="clipped">{title}</span>}
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

/** The whole recording, with the stretch that is in view. Dragging along it scrolls. */
export function Overview({ review: { view, viewport, stories } }: { review: Review }): JSX.Element {
  const ticks = useMemo(() => {
    const paths = new Map<string, string>();
    for (const { place, state } of stories.marks) paths.set(state, `${paths.get(state) ?? ""}M${place} 0v1`);
    return (
      <svg viewBox={`0 0 ${view.length} 1`} preserveAspectRatio="none" aria-hidden="true">
        {[...paths].map(([state, path]) => (
          <path key={state} class={state} d={path} />
        ))}
      </svg>
    );
  }, [stories]);
  const scroll = (event: JSX.TargetedPointerEvent<HTMLDivElement>) => {
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId))
      viewport.scrollTo(shareAcross(event.currentTarget, event) * view.length - viewport.span.value / 2);
  };
  return (
    <div class="overview" aria-hidden="true" onPointerDown={scroll} onPointerMove={scroll}>
      <div
        style={{
          left: across(viewport.from.value / view.length),
          width: across(viewport.span.value / view.length),
        }}
      />
      {ticks}
    </div>
  );
}
