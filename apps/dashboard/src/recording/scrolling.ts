import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** A list that the user has scrolled is left alone for this long, or until they do something else. */
const READING_MS = 5000;

let lastScroll: Event | undefined;
for (const type of ["wheel", "touchmove", "keydown", "click"]) {
  const remember = (event: Event) => {
    lastScroll = type === "wheel" || type === "touchmove" ? event : undefined;
  };
  addEventListener(type, remember, { capture: true, passive: true });
}

function isBeingRead(list: Element): boolean {
  if (!lastScroll) return false;
  return list.contains(lastScroll.target as Node) && performance.now() - lastScroll.timeStamp < READING_MS;
}

/**
 * Keeps a list's current item in its view whenever `current` changes. Only the list scrolls, never the page.
 * `margin` is the share of its height, at each end, that counts as out of view.
 */
export function useCurrentInView<List extends HTMLElement>(current: unknown, margin = 0): RefObject<List> {
  const list = useRef<List>(null);
  useEffect(() => {
    let frame = 0;
    const reveal = (tries: number) => {
      const item = list.current?.querySelector("[aria-current=true]")?.getBoundingClientRect();
      if (!list.current || !item || isBeingRead(list.current)) return;
      const { top, bottom, height } = list.current.getBoundingClientRect();
      if (item.top < top + margin * height || item.bottom > bottom - margin * height)
        list.current.scrollTop += item.top - top - 0.4 * Math.max(height - item.height, 0);
      // What was out of view had only an estimated height, until it came into view just now.
      if (tries > 1) frame = requestAnimationFrame(() => reveal(tries - 1));
    };
    reveal(4);
    return () => cancelAnimationFrame(frame);
  }, [current]);
  return list;
}
