import type { Provenance } from "../protocol.ts";
import { type Content, Html, html } from "./markup.ts";

const STYLE = new Html(`
body { font: 15px/1.5 system-ui, sans-serif; color: #111827; background: #fff; margin: 0 auto; padding: 1rem; max-width: 66rem }
h2 { margin-top: 2.2rem; font-size: 1.25rem }
h3 { font-size: 1rem }
p { max-width: 48rem }
table { border-collapse: collapse; margin: 0.5rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.3rem 0.6rem; border-bottom: 1px solid #d1d5db; text-align: right; vertical-align: top }
td { white-space: nowrap }
th:first-child { text-align: left }
tbody th { font-weight: normal }
small { display: block; color: #4b5563 }
summary { cursor: pointer }
figure { margin: 0; flex: 1 1 26rem; min-width: 0 }
figure svg { width: 100% }
.figures { display: flex; flex-wrap: wrap; gap: 1rem }
.wide { overflow-x: auto }
.paper { color: #6d28d9; font-style: italic }
`);

/** A whole page that loads nothing, ending with how its figures were made. */
export function page(title: string, provenance: Provenance, body: Content): string {
  const { protocol, splits, version, seed, learner, tolerance } = provenance;
  const scoredOn =
    protocol === "test-set" ? "the test recordings" : `${splits.length} folds of cross-validation`;
  const listed = splits.map(
    (split, at) => html`<details><summary>Split ${at + 1}</summary>
${Object.entries(split).map(([role, names]) => html`<p><b>${role}:</b> ${names.join(", ")}</p>`)}</details>`,
  );
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><link rel="icon" href="data:,"><style>${STYLE}</style></head>
<body><main><h1>${title}</h1>
<p>Scores are percentages, measured on ${scoredOn}. Under each is its 95% bootstrap interval over recordings.
<span class="paper">The paper's figures</span> are from its own corpus of Voice of America news in Mandarin.</p>
${body}
<h2>How this was made</h2>
<p>storyseam ${version}, learner ${learner}, seed ${seed}, tolerance ${tolerance} s.</p>
${listed}
</main></body></html>
`.markup;
}
