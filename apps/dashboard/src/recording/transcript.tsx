import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { indexAt, shownPlace } from "../places.ts";
import { t } from "../settings.ts";
import type { Review } from "./review.ts";
import { useCurrentInView } from "./scrolling.ts";

/** Passages are drawn in blocks, so that a change redraws few, and the browser lays out only those in view. */
const BLOCK_LENGTH = 20;
/** A boundary that was placed by hand may fall a breath after its words' time. */
const SLACK_SECONDS = 0.3;

/** What stands above a passage: the title of a story, or the selected place where one might begin. */
interface Seam {
  index: number;
  text: string;
  kind: string;
}

export function Transcript({ review }: { review: Review }): JSX.Element {
  const { view, player, passagePlaces: places } = review;
  const current = useComputed(() => indexAt(places, player.place.value)).value;
  const list = useCurrentInView<HTMLDivElement>(current, 0.15);
  const indexAfter = (place: number) =>
    view.unit === "line" || place === 0
      ? Math.max(0, indexAt(places, place))
      : indexAt(places, place - SLACK_SECONDS) + 1;
  const selected = review.selected.value;
  const { stories } = review.stories;

  const seams: Seam[] = stories.map(({ place, title }) => ({
    index: indexAfter(place),
    text: title,
    kind: `${review.stateAt(place)} ${place === selected?.place ? "selected" : ""}`,
  }));
  if (selected?.state === "missed" || selected?.state === "rejected")
    seams.push({
      index: indexAfter(selected.place),
      text: t().marks[selected.state],
      kind: `${selected.state} selected`,
    });

  const blocks = Array.from({ length: Math.ceil(places.length / BLOCK_LENGTH) }, (): Seam[] => []);
  const blockOf = (index: number) => Math.floor(index / BLOCK_LENGTH);
  for (const seam of seams) blocks[blockOf(seam.index)]?.push(seam);
  return (
    <section class="card panel transcript" aria-label={t().transcript}>
      <header>
        <h2>{t().transcript}</h2>
      </header>
      <div ref={list} class="passages" lang={view.language}>
        {blocks.map((inBlock, at) => (
          <Block
            key={at}
            review={review}
            first={at * BLOCK_LENGTH}
            seams={inBlock}
            current={blockOf(current) === at ? current : -1}
          />
        ))}
      </div>
    </section>
  );
}

interface BlockProps {
  review: Review;
  first: number;
  seams: Seam[];
  current: number;
}

function Block({ review, first, seams, current }: BlockProps) {
  const { passages, unit } = review.view;
  const draw = () =>
    passages.slice(first, first + BLOCK_LENGTH).map(({ place, text, speaker }, at) => [
      seams
        .filter(({ index }) => index === first + at)
        .map((seam, order) => (
          <h3 key={order} class={`seam ${seam.kind}`}>
            {seam.text}
          </h3>
        )),
      <p key={at} aria-current={first + at === current}>
        <button type="button" class="place" tabIndex={-1} onClick={() => review.seek(place)}>
          {shownPlace(place, unit)}
        </button>
        <span>
          {speaker && speaker !== passages[first + at - 1]?.speaker && <b>{speaker} </b>}
          {text}
        </span>
      </p>,
    ]);
  return useMemo(() => <div class="block">{draw()}</div>, [current, JSON.stringify(seams), t()]);
}
