import { type DecisionTree, treeSvg, treeText } from "@storyseam/classifiers";
import type { Interval } from "@storyseam/evaluation";

/** Markup that is safe as it is. Any other value in a template is text. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | undefined | readonly Content[];

export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(String.raw({ raw: parts }, ...values.map(markupOf)));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === "object") return content.map(markupOf).join("");
  return String(content ?? "").replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The first cell of each row is its heading. */
export function table(headings: string[], rows: Content[][]): Html {
  const row = ([first, ...cells]: Content[]) =>
    html`<tr><th scope="row">${first}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  return html`<div class="wide" tabindex="0"><table>
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody></table></div>\n`;
}

export const percent = (share: number): string => (100 * share).toFixed(1);
export const points = (share: number): string => `${share > 0 ? "+" : ""}${percent(share)}`.replace("-", "−");
export const decimal = (value: number | null | undefined, digits = 2): string =>
  value?.toFixed(digits).replace("-", "−") ?? "–";

export function chance(p: number | undefined): string {
  return p !== undefined && p < 0.0001 ? "< 0.0001" : decimal(p, 4);
}

export function withInterval(value: number, { low, high }: Interval, format: typeof percent = percent): Html {
  return html`${format(value)} <small>${format(low)} to ${format(high)}</small>`;
}

export const fromPaper = (content: Content): Html => html`<span class="paper">${content}</span>`;

const SHOWN_LEVELS = 4;

/** The top of a tree as a picture, and all of it as text. */
export function treeFigure(tree: DecisionTree | undefined, labels: [string, string]): Html {
  if (!tree) return html`<p>Only the c45 learner gives a tree to draw.</p>`;
  return html`<div class="wide" tabindex="0">${new Html(treeSvg(tree, { labels, depth: SHOWN_LEVELS }))}</div>
<details><summary>The whole tree as text</summary><pre class="wide">${treeText(tree, { labels })}</pre></details>\n`;
}
