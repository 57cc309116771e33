import { untracked, useSignal, useSignalEffect } from "@preact/signals";
import type { Mark } from "@storyseam/archive/review";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { exactPlace, nearest } from "../places.ts";
import type { Review } from "../recording/review.ts";
import { t } from "../settings.ts";
import { across } from "./pointer.ts";

/** A hand that clicks may slip this far. */
const CLICK_PIXELS = 4;
/** Marks that stand closer than this would hide the lanes behind them. */
const CROWDED_PIXELS = 24;

interface MarksProps {
  review: Review;
  placeOf: (event: MouseEvent) => number;
}

/** The marks in view. One that is dragged snaps to where speech begins, unless Alt is held. */
export function Marks({ review, placeOf }: MarksProps): JSX.Element {
  const { view, viewport } = review;
  const drag = useSignal<{ place: number; startX: number; to?: number } | undefined>(undefined);
  const handlers = (mark: Mark): JSX.DOMAttributes<HTMLButtonElement> => ({
    onPointerDown: (event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.value = { place: mark.place, startX: event.clientX };
      review.select(mark.place);
    },
    onPointerMove: (event) => {
      const held = drag.value;
      if (!held || (held.to === undefined && Math.abs(event.clientX - held.startX) < CLICK_PIXELS)) return;
      const isFree = event.altKey && view.unit === "second";
      drag.value = {
        ...held,
        to: isFree ? Number(placeOf(event).toFixed(2)) : nearest(view.onsets, placeOf(event)),
      };
    },
    onPointerUp: () => review.move(mark, drag.value?.to),
    onLostPointerCapture: () => {
      drag.value = undefined;
    },
  });
  const shownAt = ({ place }: Mark) => {
    const moving = review.saving.unsent.value.find(
      (command) => command.kind === "move" && command.place === place,
    );
    return (
      (drag.value?.place === place ? drag.value.to : moving?.kind === "move" ? moving.to : undefined) ?? place
    );
  };
  const inView = review.stories.marks.filter(({ place }) => Math.abs(viewport.shareOf(place) - 0.5) <= 0.5);
  return (
    <div class={inView.length > innerWidth / CROWDED_PIXELS ? "crowded" : undefined}>
      {inView.map((mark) => (
        <button
          key={mark.place}
          type="button"
          tabIndex={-1}
          class={`mark ${mark.state}`}
          style={{ left: across(viewport.shareOf(shownAt(mark))) }}
          aria-label={`${t().marks[mark.state]} ${exactPlace(mark.place, view.unit)}`}
          aria-pressed={mark.place === review.selected.value?.place}
          {...handlers(mark)}
        >
          {drag.value?.place === mark.place && drag.value.to !== undefined && (
            <span>{exactPlace(drag.value.to, view.unit)}</span>
          )}
        </button>
      ))}
    </div>
  );
}

export function Playhead({ review: { player, viewport } }: { review: Review }): JSX.Element {
  const previous = useRef(0);
  useSignalEffect(() => {
    const place = player.place.value;
    untracked(() => {
      // The page turns only if the playhead has run off it, and not if the user has scrolled away.
      if (viewport.shareOf(previous.current) <= 1 && viewport.shareOf(place) > 1) viewport.reveal(place);
    });
    previous.current = place;
  });
  return <div class="playhead" style={{ left: across(viewport.shareOf(player.place.value)) }} />;
}
