import { useComputed } from "@preact/signals";
import {
  Check,
  CloudOff,
  Keyboard,
  LoaderCircle,
  Maximize2,
  Pause,
  Play,
  Redo2,
  Scissors,
  Undo2,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import type { JSX } from "preact";
import { shownLength, shownPlace } from "../places.ts";
import { t } from "../settings.ts";
import { Action } from "./action.tsx";
import type { Review } from "./review.ts";

export function Toolbar({ review }: { review: Review }): JSX.Element {
  const { view, player } = review;
  const time = useComputed(() => shownPlace(player.place.value, view.unit));
  const isPlaying = player.isPlaying.value;
  return (
    <div class="toolbar">
      {view.hasAudio && (
        <Action
          review={review}
          does="toggle"
          class={player.isWaiting.value ? "play waiting" : "play"}
          icon={player.isWaiting.value ? LoaderCircle : isPlaying ? Pause : Play}
          label={isPlaying ? t().pause : t().play}
        />
      )}
      <span class="time">
        <b>{time}</b> / {shownLength(view.length, view.unit)}
      </span>
      {view.hasAudio && (
        <button
          type="button"
          class="quiet"
          title={`${t().actions.speed} (F)`}
          onClick={() => player.nextSpeed()}
        >
          {player.speed.value}×
        </button>
      )}
      <Action review={review} does="add" icon={Scissors} />
      <CountSlider review={review} />
      <Action review={review} does="zoomOut" icon={ZoomOut} />
      <Action review={review} does="zoomIn" icon={ZoomIn} />
      <Action review={review} does="fit" icon={Maximize2} />
    </div>
  );
}

function CountSlider({ review }: { review: Review }) {
  const count = review.count.value;
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    review.setCount(currentTarget.valueAsNumber);
    // The thumb stops at the confirmed boundaries.
    currentTarget.valueAsNumber = review.count.value;
  };
  return (
    <label class="count" title={t().countAdvice}>
      <span>{t().stories}</span>
      <input
        type="range"
        aria-label={t().numberOfStories}
        min={1}
        max={Math.max(review.view.mostStories, count)}
        value={count}
        onInput={onInput}
      />
      <b>{count}</b>
    </label>
  );
}

export function EditingTools({ review }: { review: Review }): JSX.Element {
  const { saving, stories } = review;
  const state = saving.isStalled.value ? "stalled" : saving.unsent.value.length > 0 ? "saving" : "saved";
  return (
    <>
      <span class={`saved-state ${state}`} role="status">
        {(stories.isEdited || state !== "saved") && (
          <>
            {state === "stalled" ? <CloudOff size={14} /> : <Check size={14} />}
            <span>{t().saveStates[state]}</span>
          </>
        )}
      </span>
      <Action review={review} does="undo" icon={Undo2} disabled={!stories.canUndo} />
      <Action review={review} does="redo" icon={Redo2} disabled={!stories.canRedo} />
      <Action review={review} does="export" />
      <Action review={review} does="help" icon={Keyboard} class="wide-only" />
    </>
  );
}
