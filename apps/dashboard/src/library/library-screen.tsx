import type { LibraryView, Listing } from "@storyseam/archive/review";
import { AudioLines, FileText, FolderOpen, Sparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { post } from "../api.ts";
import { Message } from "../controls.tsx";
import { Header } from "../header.tsx";
import { useKeys } from "../keys.ts";
import { complain } from "../notices.tsx";
import { percent, shownLength } from "../places.ts";
import { linkTo, previousRoute } from "../route.ts";
import { t } from "../settings.ts";
import { library, trouble, useLibrary } from "./library.ts";
import { AddButton } from "./uploads.tsx";

const STEPS: Record<string, number> = { J: 1, "↓": 1, K: -1, "↑": -1 };

function focusRow(step: number): void {
  const rows = Array.from(document.querySelectorAll<HTMLElement>(".listing"));
  rows[Math.max(0, rows.indexOf(document.activeElement as HTMLElement) + step)]?.focus();
}

export function LibraryScreen(): JSX.Element {
  const view = useLibrary();
  useKeys((name) => (name in STEPS ? () => focusRow(STEPS[name]) : undefined));
  return (
    <>
      <Header />
      <main class="page">
        {trouble.value && (
          <p class="problem" role="alert">
            {trouble.value}
          </p>
        )}
        {view && <Recordings view={view} />}
        {view && view.passedOver.length > 0 && (
          <details class="aside">
            <summary>{t().passedOver(view.passedOver.length)}</summary>
            {view.passedOver.map((path) => (
              <div key={path}>{path}</div>
            ))}
          </details>
        )}
      </main>
    </>
  );
}

function Recordings({ view }: { view: LibraryView }) {
  const { folder, recordings } = view;
  const reviewedCount = recordings.filter(({ status }) => status.state === "reviewed").length;
  if (recordings.length === 0) {
    return (
      <div class="card vacant">
        <Message icon={FolderOpen} title={t().emptyTitle(folder)}>
          <p>{t().emptyAdvice}</p>
          <AddButton />
        </Message>
      </div>
    );
  }
  return (
    <>
      <div class="heading">
        <div>
          <h1>{folder}</h1>
          <p>{t().libraryCount(recordings.length, reviewedCount)}</p>
        </div>
        <AddButton />
      </div>
      <ul class="card listings">
        {recordings.map((listing) => (
          <Row key={listing.name} {...listing} />
        ))}
      </ul>
      <ModelCard view={view} reviewedCount={reviewedCount} />
    </>
  );
}

function Row({ name, hasAudio, hasTranscript, hasReference, status }: Listing) {
  const Icon = hasAudio ? AudioLines : FileText;
  const parts = [hasAudio && t().audio, hasTranscript && t().transcript, hasReference && t().reference];
  const summary = "length" in status ? status : undefined;
  const link = useRef<HTMLAnchorElement>(null);
  // Back from a recording, the next one is then a single key away.
  useEffect(() => {
    const from = previousRoute.value;
    if (from?.screen === "recording" && from.name === name) link.current?.focus();
  }, []);
  return (
    <li>
      <a ref={link} class="listing" href={linkTo("recording", name)}>
        <span class="tile">
          <Icon size={18} />
        </span>
        <span class="what">
          <b class="clipped">{name}</b>
          {status.state === "failed" ? (
            <small class="problem">{t().fromServer(status.error)}</small>
          ) : (
            <small>{parts.filter(Boolean).join(" · ")}</small>
          )}
        </span>
        <span class="figure">{summary && shownLength(summary.length, summary.unit)}</span>
        <span class="figure">{summary && t().storyCount(summary.storyCount)}</span>
        <span class="status">
          {status.state === "working" ? (
            <>
              <small aria-hidden="true">{t().states.working}</small>
              <progress value={status.fraction} aria-label={t().states.working} />
            </>
          ) : (
            <span class={`chip ${status.state}`}>
              {status.state === "started" ? t().left(status.pendingCount) : t().states[status.state]}
            </span>
          )}
        </span>
      </a>
    </li>
  );
}

function ModelCard({
  view: { model, adapting },
  reviewedCount,
}: {
  view: LibraryView;
  reviewedCount: number;
}) {
  const adapt = async () => {
    library.value = await post("adapt");
  };
  return (
    <section class="card model">
      <span class="tile">
        <Sparkles size={18} />
      </span>
      <span class="what">
        <b>{model ? t().ownModel(model) : t().bundledModel}</b>
        {adapting?.state === "failed" ? (
          <small class="problem" role="alert">
            {t().fromServer(adapting.error)}
          </small>
        ) : (
          <small>{t().adaptAdvice(reviewedCount)}</small>
        )}
      </span>
      <button
        type="button"
        disabled={reviewedCount === 0 || adapting?.state === "working"}
        onClick={() => adapt().catch(complain)}
      >
        {adapting?.state === "working" ? t().adapting(percent(adapting.fraction)) : t().adapt}
      </button>
    </section>
  );
}
