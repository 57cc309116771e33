import { type Condition, type DecisionTree, type Rule, treeRules } from "@storyseam/classifiers";
import { type Example, stack } from "@storyseam/segmenter/papers";

/** The paper's Table 3 has two of each answer. */
const RULES_OF_EACH_ANSWER = 2;

/** A main rule of the tree. `coverage` and `precision` are of its training rows. */
export interface Heuristic extends Rule {
  /** The share of the decisions on held-out recordings that it makes alone: a missing value meets no rule. */
  testCoverage: number;
}

/** The widest rules for and against a boundary. `test` holds the hypotheses that the tree had to decide. */
export function mainRules(tree: DecisionTree, test: readonly Example[]): Heuristic[] {
  const { table } = stack(test, tree.columns);
  const meets = (row: number, { column, above = -Infinity, atMost = Infinity }: Condition) =>
    table.columns[column][row] > above && table.columns[column][row] <= atMost;
  const rows = [...Array(table.rowCount).keys()];
  const rules = treeRules(tree);
  return [0, 1]
    .flatMap((answer) => rules.filter(({ label }) => label === answer).slice(0, RULES_OF_EACH_ANSWER))
    .map((rule) => {
      const covered = rows.filter((row) => rule.conditions.every((condition) => meets(row, condition)));
      return { ...rule, testCoverage: covered.length / Math.max(1, rows.length) };
    });
}
