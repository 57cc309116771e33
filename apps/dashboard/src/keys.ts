import { useLayoutEffect } from "preact/hooks";

const SLIDER_KEYS = /^(Arrow|Home|End|Page)/;
const NAMES: Record<string, string> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

/** A key as the help writes it, such as `Shift+A`. A symbol's Shift is part of typing it, and ⌘ counts as Ctrl. */
function nameOf({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  const isSymbol = /^[^a-z ]$/i.test(key);
  // Some keyboards type a bracket with Alt, or with Ctrl and Alt.
  if (altKey) return isSymbol ? key : "";
  const base = NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey && !isSymbol ? "Shift+" : ""}${base}`;
}

/** Handles keys anywhere on the screen but in fields and dialogs. `actionOf` must not depend on a render. */
export function useKeys(actionOf: (name: string, isRepeat: boolean) => (() => void) | undefined): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as Element;
      const isOfField =
        target.matches("input") && (!target.matches("[type=range]") || SLIDER_KEYS.test(event.key));
      if (isOfField || document.querySelector("dialog[open]")) return;
      const action = actionOf(nameOf(event), event.repeat);
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
