import type { DecisionTree } from "../classifier.ts";
import { branchWords, showsTest, type TreeDisplayOptions, verdictWords } from "./wording.ts";

/** The tree with a line for each branch, indented by depth, such as `pause > 0.8: yes (96% of 120)`. */
export function treeText(fitted: DecisionTree, options: TreeDisplayOptions = {}): string {
  const { left, column } = fitted.tree;
  const outcome = (node: number) => {
    const { name, support } = verdictWords(fitted, node, options);
    return `${name} (${support})`;
  };
  const branches = (node: number, level: number): string[] =>
    branchWords(fitted, node).flatMap((branch, side) => {
      const child = left[node] + side;
      const line = `${"|   ".repeat(level)}${fitted.columns[column[node]]} ${branch}`;
      return showsTest(fitted, child, level + 1, options)
        ? [line, ...branches(child, level + 1)]
        : [`${line}: ${outcome(child)}`];
    });
  return showsTest(fitted, 0, 0, options) ? branches(0, 0).join("\n") : outcome(0);
}
