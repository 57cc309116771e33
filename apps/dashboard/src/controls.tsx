import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "./settings.ts";

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** The key that does the same. */
  hint?: string;
  class?: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({
  icon: Icon,
  label,
  hint,
  class: kind = "",
  ...rest
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`icon ${kind}`}
      aria-label={label}
      title={hint ? `${label} (${hint})` : label}
      {...rest}
    >
      <Icon size={17} />
    </button>
  );
}

/** A key's cap. Screen readers find the keys in the help instead. */
export function Key({ name }: { name: string }): JSX.Element {
  return (
    <span class="key" aria-hidden="true">
      {name}
    </span>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <IconButton icon={X} class="corner" label={t().close} onClick={() => dialog.current?.close()} />
    </dialog>
  );
}

interface MessageProps {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

/** What stands in for content that is not there. */
export function Message({ icon: Icon, title, children }: MessageProps): JSX.Element {
  return (
    <div class="message">
      <Icon size={28} strokeWidth={1.5} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
