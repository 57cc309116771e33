import { decimal, type Html, html } from "../page/markup.ts";
import type { TonePairs } from "./tone-pairs.ts";

const WIDTH = 520;
const LEFT = 44;
const TOP = 30;
const BOTTOM = 250;
const SERIES = [
  { name: "story", colour: "#c2410c", marker: "m-4 -4h8v8h-8z" },
  { name: "utterance", colour: "#1d4ed8", marker: "m0 -5l5 9h-10z" },
] as const;

/** Mean reset for each tone pair. The axis covers `all`, so that figures side by side can be compared. */
export function plotTonePairs({ pairs }: TonePairs, all: TonePairs[], title: string): Html {
  const means = all
    .flatMap((figure) => figure.pairs)
    .flatMap((pair) => SERIES.map(({ name }) => pair[name].mean ?? 0));
  const low = Math.floor(Math.min(0, ...means));
  const high = Math.ceil(Math.max(1, ...means));
  const x = (at: number) => Math.round(LEFT + ((at + 0.5) * (WIDTH - LEFT)) / pairs.length);
  const y = (value: number) => Math.round(BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP));

  const grid = Array.from({ length: high - low + 1 }, (_, step) => low + step).map(
    (value) => html`<path d="M${LEFT} ${y(value)}H${WIDTH}" stroke="${value === 0 ? "#6b7280" : "#e5e7eb"}"/>
<text x="${LEFT - 6}" y="${y(value) + 4}" text-anchor="end">${decimal(value, 0)}</text>`,
  );
  const ticks = pairs.map(
    ({ before, after, significant }, at) =>
      html`<text x="${x(at)}" y="${BOTTOM + 17}">${before},${after}${significant ? "*" : ""}</text>`,
  );
  const lines = SERIES.map(({ name, colour, marker }, series) => {
    const places = pairs.flatMap(({ [name]: { mean } }, at) => (mean === null ? [] : `${x(at)} ${y(mean)}`));
    const key = LEFT + 10 + 150 * series;
    return html`<polyline points="${places.join(" ")}" fill="none" stroke="${colour}"/>
<path d="${[...places, `${key} 12`].map((place) => `M${place}${marker}`)}" fill="${colour}"/>
<text x="${key + 10}" y="16" text-anchor="start">${name} boundary</text>`;
  });
  return html`<figure><figcaption><h3>${title}</h3></figcaption>
<svg viewBox="0 0 ${WIDTH} ${BOTTOM + 42}" role="img" aria-label="${title}, by tone pair" font-size="12" text-anchor="middle">
${grid}${ticks}${lines}
<text x="${(LEFT + WIDTH) / 2}" y="${BOTTOM + 37}">tones before and after the pause</text>
<text transform="translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)">mean reset, in deviations</text>
</svg></figure>`;
}
