import { seededRandom } from "@storyseam/core";
import { expect, test } from "vitest";
import { syntheticTable, tableOf } from "../../../../testing/tables.ts";
import { fitC45, rootColumn, treeRules, treeSvg, treeText } from "../index.ts";

const small = {
  kind: "c45",
  columns: ["reset", "pause"],
  tree: {
    left: [1, 0, 3, 5, 0, 0, 0],
    column: [1, 0, 1, 0, 0, 0, 0],
    threshold: [0.4, 0, 1.2, 3, 0, 0, 0],
    missingLeft: [0.5, 0, 0.4, 0.25, 0, 0, 0],
    value: [0.45, 0.1, 0.8, 0.5, 1, 0.2, 0.6],
  },
  coverage: [100, 50, 50, 20, 30, 5, 15],
};
const { table, labels } = syntheticTable({ rowCount: 1500, columnCount: 8 }, seededRandom(1));
const large = fitC45(table, labels);

test("the text has a line for each branch, down to the depth asked for", () => {
  expect(treeText(small).split("\n")).toEqual([
    "pause ≤ 0.4: no (90% of 50)",
    "pause > 0.4",
    "|   pause ≤ 1.2",
    "|   |   reset ≤ 3: no (80% of 5)",
    "|   |   reset > 3: yes (60% of 15)",
    "|   pause > 1.2: yes (100% of 30)",
  ]);
  expect(treeText(small, { labels: ["utterance", "story"], depth: 1 })).toBe(
    "pause ≤ 0.4: utterance (90% of 50)\npause > 0.4: story … (80% of 50)",
  );
});

test("rules merge the tests of a column, and come widest first", () => {
  expect(
    treeRules(small).map(({ text, label, coverage, precision }) => [text, label, coverage, precision]),
  ).toEqual([
    ["pause ≤ 0.4", 0, 50, 0.9],
    ["pause > 1.2", 1, 30, 1],
    ["0.4 < pause ≤ 1.2 and reset > 3", 1, 15, 0.6],
    ["0.4 < pause ≤ 1.2 and reset ≤ 3", 0, 5, 0.8],
  ]);
  expect(rootColumn(small)).toBe("pause");
});

test("each rule has its stated coverage and precision on the training rows", () => {
  const rules = treeRules(large);
  expect(rules.length).toBeGreaterThan(20);
  for (const { conditions, label, coverage, precision } of rules) {
    const covered = labels.filter((_, row) =>
      conditions.every(
        ({ column, above = -Infinity, atMost = Infinity }) =>
          table.columns[column][row] > above && table.columns[column][row] <= atMost,
      ),
    );
    expect(covered).toHaveLength(coverage);
    expect(covered.filter((found) => found === label).length / coverage).toBeCloseTo(precision, 5);
  }
});

test("a single leaf can be shown too", () => {
  const leaf = fitC45(tableOf({ x: [1, 2] }), Uint8Array.of(1, 1));
  expect(treeText(leaf)).toBe("yes (100% of 2)");
  expect(treeRules(leaf)).toEqual([{ conditions: [], text: "always", label: 1, coverage: 2, precision: 1 }]);
  expect(treeSvg(leaf)).toContain("100% of 2");
  expect(rootColumn(leaf)).toBeUndefined();
});

test("names stay text in the picture", () => {
  const svg = treeSvg({ ...small, columns: ["a", "<script>"] }, { labels: ["R&D\0", "</text>"] });
  for (const text of ["&#60;script&#62;", "R&#38;D <", "&#60;/text&#62;"]) expect(svg).toContain(text);
  expect(svg).not.toContain("<script");
});

test("the picture has a box for each node, inside the frame and clear of the others", () => {
  const offsets = [0];
  const boxes = [];
  const parts = /translate\((.+?)\)|<\/g>|<rect x="(.+?)" y="(.+?)" width="(.+?)"/g;
  for (const [, shift, x, y, width] of treeSvg(large).matchAll(parts)) {
    if (shift) offsets.push(offsets.at(-1) + Number(shift));
    else if (x) boxes.push({ from: offsets.at(-1) + Number(x), width: Number(width), y });
    else offsets.pop();
  }
  const [frame, ...nodes] = boxes;
  const overlap = (a, b) => a !== b && a.y === b.y && a.from <= b.from && b.from <= a.from + a.width;
  expect(nodes).toHaveLength(large.coverage.length);
  expect(nodes.filter((a) => nodes.some((b) => overlap(a, b)))).toEqual([]);
  expect(
    nodes.filter(({ from, width }) => from < frame.from || from + width > frame.from + frame.width),
  ).toEqual([]);
});
