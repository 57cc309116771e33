import { type Signal, signal } from "@preact/signals";
import type { LibraryView } from "@storyseam/archive/review";
import { useEffect } from "preact/hooks";
import { get, post } from "../api.ts";

const POLL_MS = 500;

export const library: Signal<LibraryView | undefined> = signal();
/** Why the library could not be fetched the last time. */
export const trouble: Signal<string | undefined> = signal();

async function show(answer: Promise<LibraryView>): Promise<void> {
  try {
    library.value = await answer;
    trouble.value = undefined;
  } catch (error) {
    trouble.value = (error as Error).message;
  }
}

/** Has the server look through the folder again. */
export function rescan(): Promise<void> {
  return show(post("scan"));
}

function isBusy(): boolean {
  const { recordings = [], adapting } = library.value ?? {};
  const states = [adapting, ...recordings.map(({ status }) => status)].map((status) => status?.state);
  return trouble.value !== undefined || states.includes("waiting") || states.includes("working");
}

/** Keeps the library fresh: on coming back to the window, and while the server is at work. */
export function useLibrary(): LibraryView | undefined {
  useEffect(() => {
    let isAsking = true;
    const asked = () => {
      isAsking = false;
    };
    void show(get("library")).then(rescan).then(asked);
    const timer = setInterval(() => {
      if (isAsking || !isBusy()) return;
      isAsking = true;
      void show(get("library")).then(asked);
    }, POLL_MS);
    addEventListener("focus", rescan);
    return () => {
      clearInterval(timer);
      removeEventListener("focus", rescan);
    };
  }, []);
  return library.value;
}
