import type { JSX } from "preact";
import { Dialog } from "../controls.tsx";
import { shownPlace } from "../places.ts";
import { t } from "../settings.ts";
import type { Review } from "./review.ts";
import { SHORTCUTS } from "./shortcuts.ts";

export interface DialogProps {
  review: Review;
  onClose: () => void;
}

export function HelpDialog({ onClose }: DialogProps): JSX.Element {
  return (
    <Dialog title={t().actions.help} onClose={onClose}>
      <div class="shortcuts">
        {Object.entries(SHORTCUTS).map(([group, shortcuts]) => (
          <section key={group}>
            <h3>{t().keyGroups[group as keyof typeof SHORTCUTS]}</h3>
            {shortcuts.map(({ keys, label }) => (
              <p key={label}>
                {t().actions[label]}
                <kbd class="key">{keys[0]}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
      <p class="faint">{t().mouseAdvice}</p>
    </Dialog>
  );
}

export function ShiftDialog({ review, onClose }: DialogProps): JSX.Element | null {
  const { unit } = review.view;
  const from = review.selected.peek()?.place ?? review.player.place.peek();
  const moved = review.starts.value.filter((place) => place > 0 && place >= from);
  const onSubmit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const by = Number(new FormData(event.currentTarget).get("by"));
    if (by !== 0) review.saving.send({ kind: "shift", place: moved[0], by });
    onClose();
  };
  return (
    <Dialog title={t().actions.shift} onClose={onClose}>
      <p class="faint">{t().shiftAdvice(moved.length, shownPlace(from, unit))}</p>
      {moved.length > 0 && (
        <form class="inline" onSubmit={onSubmit}>
          <label>
            {t().shiftBy[unit]}
            <input name="by" type="number" step={unit === "line" ? 1 : "any"} required />
          </label>
          <button type="submit" class="primary">
            {t().shift}
          </button>
        </form>
      )}
    </Dialog>
  );
}
