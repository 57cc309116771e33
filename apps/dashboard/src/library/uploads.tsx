import { signal, useSignal } from "@preact/signals";
import { Plus, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { request } from "../api.ts";
import { Message } from "../controls.tsx";
import { complain, notify } from "../notices.tsx";
import { t } from "../settings.ts";
import { rescan } from "./library.ts";

const copying = signal<string | undefined>();

async function upload(files: File[]): Promise<void> {
  let addedCount = 0;
  // Transcripts are the smaller, and should be there by the time that their audio is analysed.
  for (const file of files.sort((a, b) => a.size - b.size)) {
    copying.value = file.name;
    await request("room", { name: file.name, bytes: file.size })
      .then(() => request("file", { name: file.name }, { method: "PUT", body: file }))
      .then(() => addedCount++, complain);
  }
  copying.value = undefined;
  if (addedCount > 0) notify(t().added(addedCount));
  await rescan();
}

export function AddButton(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    void upload(Array.from(currentTarget.files ?? []));
    currentTarget.value = "";
  };
  return (
    <>
      <button
        type="button"
        class="primary"
        disabled={copying.value !== undefined}
        onClick={() => picker.current?.click()}
      >
        <Plus size={16} />
        <span class="clipped">{copying.value === undefined ? t().addFiles : t().copying(copying.value)}</span>
      </button>
      <input ref={picker} type="file" multiple hidden onChange={onChange} />
    </>
  );
}

/** Takes files that are dropped anywhere in the window, which the browser would otherwise leave the page for. */
export function DropZone(): JSX.Element | null {
  const isOver = useSignal(false);
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isOver.value =
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
      if (event.type === "drop") void upload(Array.from(event.dataTransfer.files));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag);
  }, []);
  return isOver.value ? (
    <div class="drop-zone">
      <Message icon={Upload} title={t().dropHere} />
    </div>
  ) : null;
}
