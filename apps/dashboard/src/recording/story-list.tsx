import type { Mark } from "@storyseam/archive/review";
import { MoveHorizontal, Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { shownLength, shownPlace } from "../places.ts";
import { t } from "../settings.ts";
import { Action } from "./action.tsx";
import type { Review } from "./review.ts";
import { Rows } from "./rows.tsx";

export function StoryList({ review }: { review: Review }): JSX.Element {
  const { view, renaming } = review;
  const { stories } = review.stories;
  const current = review.storyIndex.value;
  return (
    <section class="card panel" aria-label={t().stories}>
      <header>
        <h2>{t().stories}</h2>
        <span>{stories.length}</span>
        <Action review={review} does="rename" icon={Pencil} />
        <Action review={review} does="shift" icon={MoveHorizontal} disabled={stories.length < 2} />
      </header>
      <Rows
        class="stories"
        current={current}
        rows={stories.map(({ place, title }, at) =>
          renaming.value === place ? (
            <li key={place}>
              <TitleField review={review} place={place} title={title} />
            </li>
          ) : (
            <StoryRow
              key={place}
              review={review}
              place={place}
              title={title}
              end={stories[at + 1]?.place ?? view.length}
              state={review.stateAt(place)}
              isCurrent={at === current}
            />
          ),
        )}
      />
    </section>
  );
}

interface StoryProps {
  review: Review;
  place: number;
  title: string;
}

function StoryRow({
  review,
  place,
  title,
  end,
  state,
  isCurrent,
}: StoryProps & { end: number; state: Mark["state"]; isCurrent: boolean }) {
  const { unit, language } = review.view;
  const rename = () => {
    review.renaming.value = place;
  };
  return (
    <li>
      <button
        type="button"
        tabIndex={-1}
        aria-current={isCurrent}
        onClick={() => review.select(place)}
        onDblClick={rename}
      >
        <i class={`dot ${state}`} title={t().marks[state]} />
        <span class="place">{shownPlace(place, unit)}</span>
        <span class="title" lang={language}>
          {title}
        </span>
        <span class="figure">{shownLength(end - place, unit)}</span>
      </button>
    </li>
  );
}

function TitleField({ review, place, title }: StoryProps) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const finish = (typed = title) => {
    // Taking the field away blurs it.
    if (review.renaming.value !== place) return;
    review.renaming.value = undefined;
    if (typed !== title) review.saving.send({ kind: "rename", place, title: typed });
  };
  const onKeyDown = ({ key, isComposing }: KeyboardEvent) => {
    // While Chinese is being typed, these keys belong to the input method.
    if (isComposing) return;
    if (key === "Enter") finish(field.current?.value);
    if (key === "Escape") finish();
  };
  return (
    <input
      ref={field}
      aria-label={t().title}
      placeholder={t().ownTitle}
      defaultValue={title}
      maxLength={500}
      onKeyDown={onKeyDown}
      onBlur={() => finish(field.current?.value)}
    />
  );
}
