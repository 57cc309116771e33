import { useSignal } from "@preact/signals";
import type { Progress, RecordingView, StoriesView } from "@storyseam/archive/review";
import { AudioLines, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { get, pause, request } from "../api.ts";
import { Message } from "../controls.tsx";
import { Header } from "../header.tsx";
import { useKeys } from "../keys.ts";
import { complain } from "../notices.tsx";
import { shownPlace } from "../places.ts";
import { t } from "../settings.ts";
import { Timeline } from "../timeline/timeline.tsx";
import { HelpDialog, ShiftDialog } from "./dialogs.tsx";
import { ExportDialog } from "./export-dialog.tsx";
import { Review } from "./review.ts";
import { ReviewPanel } from "./review-panel.tsx";
import { shortcutOfKey } from "./shortcuts.ts";
import { StoryList } from "./story-list.tsx";
import { EditingTools, Toolbar } from "./toolbar.tsx";
import { Transcript } from "./transcript.tsx";

const POLL_MS = 300;

export function RecordingScreen({ name }: { name: string }): JSX.Element {
  const loaded = useSignal<Review | Progress | undefined>(undefined);
  const attempt = useSignal(0);
  useEffect(() => {
    let isOpen = true;
    const load = async (): Promise<void> => {
      const view = await get<RecordingView | Progress>("view", { name });
      if ("state" in view) {
        loaded.value = view;
        await pause(POLL_MS);
        return isOpen && view.state !== "failed" ? load() : undefined;
      }
      const stories = await get<StoriesView>("stories", { name });
      if (isOpen) loaded.value = new Review(view, stories);
    };
    load().catch(({ message }) => {
      loaded.value = { state: "failed", error: message };
    });
    return () => {
      isOpen = false;
    };
  }, [attempt.value]);
  const retry = () => request("retry", { name }, { method: "POST" }).then(() => attempt.value++, complain);
  if (loaded.value instanceof Review) return <Workspace review={loaded.value} />;
  return (
    <>
      <Header title={name} />
      <main class="page">{loaded.value && <Pending progress={loaded.value} onRetry={retry} />}</main>
    </>
  );
}

function Pending({ progress, onRetry }: { progress: Progress; onRetry: () => void }) {
  if (progress.state !== "failed") {
    return (
      <Message icon={AudioLines} title={t().states[progress.state]}>
        <progress
          value={progress.state === "working" ? progress.fraction : 0}
          aria-label={t().states.working}
        />
      </Message>
    );
  }
  return (
    <Message icon={TriangleAlert} title={t().cannotOpen}>
      <p role="alert">{t().fromServer(progress.error)}</p>
      <button type="button" onClick={onRetry}>
        {t().retry}
      </button>
    </Message>
  );
}

function Workspace({ review }: { review: Review }) {
  const { view, saving, player } = review;
  useKeys((name, isRepeat) => {
    const shortcut = shortcutOfKey(name);
    return shortcut && (() => (shortcut.repeats || !isRepeat) && shortcut.run(review));
  });
  useEffect(() => {
    const refresh = () => saving.refresh();
    addEventListener("focus", refresh);
    return () => {
      removeEventListener("focus", refresh);
      player.close();
    };
  }, []);
  return (
    <>
      <Header title={view.name}>
        <EditingTools review={review} />
      </Header>
      <main class="workspace">
        {view.notes.length > 0 && <p class="notes">{view.notes.map(t().fromServer).join("\n")}</p>}
        <section class="card" aria-label={t().timeline}>
          <Toolbar review={review} />
          <Timeline review={review} />
        </section>
        <div class="panels" style={{ "--place-length": shownPlace(view.length, view.unit).length }}>
          <ReviewPanel review={review} />
          {view.passages.length > 0 && <Transcript review={review} />}
          <StoryList review={review} />
        </div>
      </main>
      <OpenDialog review={review} />
    </>
  );
}

function OpenDialog({ review }: { review: Review }) {
  const name = review.dialog.value;
  const Open = name && { export: ExportDialog, shift: ShiftDialog, help: HelpDialog }[name];
  const onClose = () => {
    review.dialog.value = undefined;
  };
  return Open ? <Open review={review} onClose={onClose} /> : null;
}
