import { useSignal } from "@preact/signals";
import { ClipboardCopy, Download, FileAudio } from "lucide-preact";
import type { JSX } from "preact";
import { request } from "../api.ts";
import { Dialog } from "../controls.tsx";
import { notify } from "../notices.tsx";
import { t } from "../settings.ts";
import type { DialogProps } from "./dialogs.tsx";
import type { Review } from "./review.ts";

/** Long enough for the browser to have begun saving. */
const KEPT_MS = 60_000;

/** What is exported must include the edits that are still on their way. */
async function exported({ view, saving }: Review, route: string, query = {}): Promise<Response> {
  await saving.settled;
  return request(route, { name: view.name, ...query });
}

export async function copyYouTube(review: Review): Promise<void> {
  const text = await (await exported(review, "export", { format: "youtube" })).text();
  await navigator.clipboard.writeText(text);
  notify(t().copied);
}

async function save(response: Response, { view }: Review, ending: string): Promise<void> {
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), {
    href,
    download: view.name.split(/[\\/]/).at(-1) + ending,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export function ExportDialog({ review, onClose }: DialogProps): JSX.Element {
  const problem = useSignal("");
  const isPreparing = useSignal(false);
  const attempt = (work: () => Promise<void>) => () => {
    problem.value = "";
    work().catch(({ message }) => {
      problem.value = message;
    });
  };
  const saveAudio = async () => {
    isPreparing.value = true;
    const response = await exported(review, "chaptered").finally(() => {
      isPreparing.value = false;
    });
    await save(response, review, `-chapters${decodeURIComponent(response.headers.get("X-Extension") ?? "")}`);
  };
  return (
    <Dialog title={t().actions.export} onClose={onClose}>
      {review.view.unit === "second" && (
        <div class="exports">
          <button type="button" class="primary" onClick={attempt(() => copyYouTube(review).then(onClose))}>
            <ClipboardCopy size={16} />
            {t().actions.copyYouTube}
          </button>
          <button
            type="button"
            disabled={!review.view.hasAudio || isPreparing.value}
            onClick={attempt(saveAudio)}
          >
            <FileAudio size={16} />
            {isPreparing.value ? t().preparing : t().chapteredAudio}
          </button>
        </div>
      )}
      {problem.value && (
        <p class="problem" role="alert">
          {problem.value}
        </p>
      )}
      <div class="exports">
        {review.view.formats.map(({ name: format, extensions: [extension] }) => (
          <button
            key={format}
            type="button"
            class="format"
            onClick={attempt(async () =>
              save(await exported(review, "export", { format }), review, extension),
            )}
          >
            <Download size={15} />
            {t().formats[format]}
            <small>{extension}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
