import { effect, type Signal, signal } from "@preact/signals";
import { CHINESE } from "./texts/chinese.ts";
import { ENGLISH, type Texts } from "./texts/english.ts";

/** One of two values: the browser's preference, until the user toggles it. */
function remembered<Value extends string>(
  key: string,
  values: [Value, Value],
  prefersSecond: boolean,
): Setting<Value> {
  const stored = values.find((value) => value === localStorage.getItem(key));
  const current = signal(stored ?? values[Number(prefersSecond)]);
  const toggle = () => {
    current.value = values[Number(current.value === values[0])];
    localStorage.setItem(key, current.value);
  };
  return { current, toggle };
}

interface Setting<Value> {
  current: Signal<Value>;
  toggle: () => void;
}

export const language: Setting<"en" | "zh"> = remembered(
  "language",
  ["en", "zh"],
  navigator.language.startsWith("zh"),
);
export const theme: Setting<"light" | "dark"> = remembered(
  "theme",
  ["light", "dark"],
  matchMedia("(prefers-color-scheme: dark)").matches,
);

/** The interface's texts. A component that calls this is drawn again when the language changes. */
export function t(): Texts {
  return language.current.value === "zh" ? CHINESE : ENGLISH;
}

effect(() => {
  document.documentElement.lang = language.current.value;
  document.documentElement.dataset.theme = theme.current.value;
});
