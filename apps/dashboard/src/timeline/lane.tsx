import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { theme } from "../settings.ts";
import type { Painter } from "./painters.ts";
import type { Viewport } from "./viewport.ts";

interface LaneProps {
  name: string;
  label: string;
  /** Absent while its data is on the way. */
  paint?: Painter;
  viewport: Viewport;
}

/** A canvas that is painted, in its CSS colour, whenever the viewport, its size or the theme changes. */
export function Lane({ name, label, paint, viewport }: LaneProps): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = element.current;
    const pen = canvas?.getContext("2d");
    if (!canvas || !pen || !paint) return;
    const size = signal([0, 0]);
    const observer = new ResizeObserver(([{ contentRect }]) => {
      size.value = [contentRect.width, contentRect.height].map((side) => Math.round(side * devicePixelRatio));
    });
    observer.observe(canvas);
    let frame = 0;
    const stop = effect(() => {
      const [width, height] = size.value;
      const sheet = {
        pen,
        width,
        height,
        from: viewport.from.value,
        span: viewport.span.value,
        theme: theme.current.value,
      };
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => {
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        pen.clearRect(0, 0, width, height);
        pen.fillStyle = pen.strokeStyle = getComputedStyle(canvas).color;
        Object.assign(pen, {
          globalAlpha: 1,
          lineWidth: 1.4 * devicePixelRatio,
          lineJoin: "round",
          lineCap: "round",
        });
        if (width > 0) paint(sheet);
      });
    });
    return () => {
      stop();
      observer.disconnect();
    };
  }, [paint]);
  return (
    <div class={`lane ${name}`}>
      <span class="lane-name">{label}</span>
      <canvas ref={element} role="img" aria-label={label} />
    </div>
  );
}
