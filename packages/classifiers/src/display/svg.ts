import type { DecisionTree } from "../classifier.ts";
import { branchWords, showsTest, type TreeDisplayOptions, verdict, verdictWords } from "./wording.ts";

const FONT_SIZE = 12;
const BOX_HEIGHT = 38;
const LEVEL_HEIGHT = 88;
const GAP = 10;
const TEST_FILL = "#f3f4f6";
const LEAF_FILLS = ["#dbeafe", "#fed7aa"];

/** A subtree drawn with its root's centre at x = 0. */
interface Drawing {
  markup: string;
  /** How far each of its levels reaches to the left (negative) and to the right. */
  outline: { from: number; to: number }[];
}

/** The tree as a picture that needs no style sheet, script or font file. */
export function treeSvg(fitted: DecisionTree, options: TreeDisplayOptions = {}): string {
  const { markup, outline } = draw(fitted, 0, 0, "", options);
  const from = Math.min(...outline.map((level) => level.from)) - GAP;
  const width = Math.max(...outline.map((level) => level.to)) + GAP - from;
  const height = (outline.length - 1) * LEVEL_HEIGHT + BOX_HEIGHT + 2 * GAP;
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Decision tree" width="${width}" height="${height}" ` +
    `viewBox="${from} ${-GAP} ${width} ${height}" font-family="monospace" font-size="${FONT_SIZE}" ` +
    `text-anchor="middle" fill="#111827">` +
    `<rect x="${from}" y="${-GAP}" width="${width}" height="${height}" fill="#fff"/>${markup}</svg>`
  );
}

function draw(
  fitted: DecisionTree,
  node: number,
  level: number,
  branch: string,
  options: TreeDisplayOptions,
): Drawing {
  const isTest = showsTest(fitted, node, level, options);
  const { name, support } = verdictWords(fitted, node, options);
  const [title, detail] = isTest
    ? [fitted.columns[fitted.tree.column[node]], `${Math.round(fitted.coverage[node])} rows`]
    : [name, support];
  const half = Math.ceil(Math.max(...[title, detail, branch].map(textWidth)) / 2) + 6;
  const top = level * LEVEL_HEIGHT;
  const fill = isTest ? TEST_FILL : LEAF_FILLS[verdict(fitted, node).label];
  let markup =
    (branch && `<text y="${top - 6}">${escaped(branch)}</text>`) +
    `<rect x="${-half}" y="${top}" width="${2 * half}" height="${BOX_HEIGHT}" rx="5" fill="${fill}" stroke="#6b7280"/>` +
    `<text y="${top + 16}" font-weight="bold">${escaped(title)}</text><text y="${top + 31}">${detail}</text>`;
  const outline = [{ from: -half, to: half }];
  if (!isTest) return { markup, outline };

  const children = branchWords(fitted, node).map((words, side) =>
    draw(fitted, fitted.tree.left[node] + side, level + 1, words, options),
  );
  // The two subtrees stand as close as their outlines allow, so a leaf can sit above its neighbour's branches.
  const [left, right] = children.map((child) => child.outline);
  const overlaps = left.slice(0, right.length).map(({ to }, at) => to - right[at].from);
  const offset = Math.ceil((Math.max(...overlaps) + GAP) / 2);
  children.forEach((child, side) => {
    const x = side === 0 ? -offset : offset;
    markup +=
      `<path d="M0 ${top + BOX_HEIGHT}v14H${x}v15" fill="none" stroke="#6b7280"/>` +
      `<g transform="translate(${x})">${child.markup}</g>`;
    child.outline.forEach(({ from, to }, at) => {
      outline[at + 1] = { from: outline[at + 1]?.from ?? from + x, to: to + x };
    });
  });
  return { markup, outline };
}

/** A monospaced letter is 0.6 em wide, and a Chinese character a whole one. */
function textWidth(text: string): number {
  return [...text].reduce((width, character) => width + (character >= "\u2e80" ? 1 : 0.61), 0) * FONT_SIZE;
}

/** XML cannot hold most control characters, even escaped. */
function escaped(text: string): string {
  return text.replace(/\p{Cc}/gu, " ").replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}
