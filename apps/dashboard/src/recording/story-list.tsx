import { MoveHorizontal, Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { shownLength, shownPlace } from "../places.ts";
import { t } from "../settings.ts";
import { Action } from "./action.tsx";
import type { Review } from "./review.ts";
import { useCurrentInView } from "./scrolling.ts";

export function StoryList({ review }: { review: Review }): JSX.Element {
  const { view, renaming } = review;
  const { stories, marks } = review.stories;
  const current = review.storyIndex.value;
  const list = useCurrentInView<HTMLOListElement>(current);
  const states = new Map(marks.map(({ place, state }) => [place, state]));
  return (
    <section class="card panel" aria-label={t().stories}>
      <header>
        <h2>{t().stories}</h2>
        <span>{stories.length}</span>
        <Action review={review} does="rename" icon={Pencil} />
        <Action review={review} does="shift" icon={MoveHorizontal} disabled={stories.length < 2} />
      </header>
      <ol ref={list} class="rows stories">
        {stories.map(({ place, title }, at) => {
          const state = states.get(place) ?? "confirmed";
          const rename = () => {
            renaming.value = place;
          };
          return (
            <li key={place}>
              {renaming.value === place ? (
                <TitleField review={review} place={place} title={title} />
              ) : (
                <button
                  type="button"
                  tabIndex={-1}
                  aria-current={at === current}
                  onClick={() => review.select(place)}
                  onDblClick={rename}
                >
                  <i class={`dot ${state}`} title={t().marks[state]} />
                  <span class="place">{shownPlace(place, view.unit)}</span>
                  <span class="title" lang={view.language}>
                    {title}
                  </span>
                  <span class="figure">
                    {shownLength((stories[at + 1]?.place ?? view.length) - place, view.unit)}
                  </span>
                </button>
              )}
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function TitleField({ review, place, title }: { review: Review; place: number; title: string }) {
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
