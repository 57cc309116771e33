import { useSignal } from "@preact/signals";
import type { Mark, Reason } from "@storyseam/archive/review";
import { CircleCheck, Headphones, ListChecks } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { get } from "../api.ts";
import { Message } from "../controls.tsx";
import { exactPlace, indexAt, percent, shownPlace } from "../places.ts";
import { t } from "../settings.ts";
import { Action } from "./action.tsx";
import type { Review } from "./review.ts";
import { Rows } from "./rows.tsx";

export function ReviewPanel({ review }: { review: Review }): JSX.Element {
  const queue = review.queue.value;
  const selected = review.selected.value;
  const hasProposals = queue.some(({ state }) => state === "proposed");
  const isDone = !hasProposals && review.stories.isEdited;
  const doubtCount = queue.filter(({ isSure }) => !isSure).length;
  const sureCount = queue.length - doubtCount;
  const isPastDoubt = !selected && doubtCount === 0 && sureCount > 0;
  const rows = queue.map((mark) => (
    <QueueRow key={mark.place} review={review} {...mark} isCurrent={mark.place === selected?.place} />
  ));
  if (sureCount > 0)
    rows.splice(
      doubtCount,
      0,
      <li key="sure" class="divider">
        {t().sure(sureCount)}
      </li>,
    );
  return (
    <section class="card panel review" aria-label={t().keyGroups.review}>
      <header>
        <h2>{t().keyGroups.review}</h2>
        <span>{doubtCount > 0 && t().inDoubt(doubtCount)}</span>
        {!isDone && !isPastDoubt && (
          <Action review={review} does="acceptAll" class="quiet" label={t().acceptRest} />
        )}
      </header>
      {selected ? (
        <Selection review={review} mark={selected} />
      ) : isPastDoubt ? (
        <Message icon={ListChecks} title={t().noDoubts}>
          <p>{t().sureAdvice(sureCount)}</p>
          <div class="choices">
            <Action review={review} does="acceptAll" class="primary" label={t().acceptRest} />
            <Action review={review} does="next" label={t().checkSure} />
          </div>
        </Message>
      ) : (
        <Message
          icon={isDone ? CircleCheck : Headphones}
          title={isDone ? t().allReviewed : t().nothingSelected}
        >
          {isDone && <Action review={review} does="export" class="primary" />}
          {!isDone && queue.length > 0 && <Action review={review} does="next" class="primary" />}
        </Message>
      )}
      <Rows class="queue" current={selected?.place} rows={rows} />
    </section>
  );
}

/** Its props are plain values, so that of hundreds of rows only those that changed are drawn again. */
function QueueRow({ review, isCurrent, ...mark }: Mark & { review: Review; isCurrent: boolean }) {
  const { passages, unit } = review.view;
  const state = t().marks[mark.state];
  return (
    <li>
      <button type="button" tabIndex={-1} aria-current={isCurrent} onClick={() => review.audition(mark)}>
        <i class={`dot ${mark.state}`} title={state} />
        <span class="place">{shownPlace(mark.place, unit)}</span>
        <span class="clipped">{passages[indexAt(review.passagePlaces, mark.place)]?.text ?? state}</span>
        <span class="figure">{percent(mark.probability)}</span>
      </button>
    </li>
  );
}

function Selection({ review, mark }: { review: Review; mark: Mark }) {
  const { name, unit, hasAudio } = review.view;
  const { place, state, probability } = mark;
  const explained = useSignal<{ place: number; reasons: Reason[] } | undefined>(undefined);
  useEffect(() => {
    get<Reason[]>("reasons", { name, place }).then(
      (reasons) => {
        if (review.selected.value?.place === place) explained.value = { place, reasons };
      },
      // The header already tells of a server that is away.
      () => {},
    );
  }, [place]);
  const reasons = explained.value?.place === place ? explained.value.reasons : undefined;
  return (
    <div class="selection">
      <div class="verdict" aria-live="polite">
        <b>{exactPlace(place, unit)}</b>
        <span class={`chip ${state}`}>{t().marks[state]}</span>
        <span class="figure">{t().likely(percent(probability))}</span>
      </div>
      <ul class="reasons" aria-label={t().why}>
        {reasons?.map((reason) => (
          <li key={reason.kind}>
            <span class="clipped" title={t().reason(reason)}>
              {t().reason(reason)}
            </span>
            <span class="weight" title={t().weight}>
              <i style={{ width: percent(reason.weight / Math.max(reasons[0].weight, 1)) }} />
            </span>
          </li>
        ))}
        {reasons?.length === 0 && <li class="faint">{t().noReasons}</li>}
      </ul>
      <div class="choices">
        <Action review={review} does="accept" class="primary" disabled={state === "confirmed"} />
        <Action
          review={review}
          does="reject"
          label={state === "confirmed" ? t().delete : t().reject}
          disabled={state === "rejected"}
        />
        {hasAudio && <Action review={review} does="playAcross" label={t().listen} />}
        <Action review={review} does="next" label={t().skip} disabled={review.queue.value.length === 0} />
      </div>
    </div>
  );
}
