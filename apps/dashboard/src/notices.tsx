import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "./controls.tsx";
import { t } from "./settings.ts";

const SHOWN_MS = { news: 2500, problem: 12_000 };

const notices = signal<{ text: string; kind: keyof typeof SHOWN_MS }[]>([]);

function dismiss(text: string): void {
  notices.value = notices.value.filter((notice) => notice.text !== text);
}

export function notify(text: string, kind: keyof typeof SHOWN_MS = "news"): void {
  const notice = { text, kind };
  dismiss(text);
  notices.value = [...notices.value, notice];
  setTimeout(() => notices.value.includes(notice) && dismiss(text), SHOWN_MS[kind]);
}

export function complain(error: Error): void {
  notify(error.message, "problem");
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map(({ text, kind }) => (
        <div key={text} class={`notice ${kind}`} role={kind === "problem" ? "alert" : undefined}>
          <span>{text}</span>
          <IconButton icon={X} label={t().close} onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
