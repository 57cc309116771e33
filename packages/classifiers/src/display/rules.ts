import type { DecisionTree } from "../classifier.ts";
import { type Verdict, verdict } from "./wording.ts";

/** The range in which a column's value must lie. At least one end is given. */
export interface Condition {
  column: string;
  above?: number;
  atMost?: number;
}

/** The path to one leaf. */
export interface Rule extends Verdict {
  /** One for each tested column, in the order of their first tests. */
  conditions: Condition[];
  /** Such as `0.4 < pause ≤ 1.2 and reset > 3`; `always` where the tree is one leaf. */
  text: string;
}

/** A rule for each leaf, widest coverage first. */
export function treeRules(fitted: DecisionTree): Rule[] {
  const { left, column, threshold } = fitted.tree;
  const rulesBelow = (node: number, path: Map<string, Condition>): Rule[] => {
    if (left[node] === 0) {
      const conditions = [...path.values()];
      return [
        { conditions, text: conditions.map(inWords).join(" and ") || "always", ...verdict(fitted, node) },
      ];
    }
    const name = fitted.columns[column[node]];
    // A test lower in the tree lies within the range that those above it left open.
    return [{ atMost: threshold[node] }, { above: threshold[node] }].flatMap((end, side) =>
      rulesBelow(left[node] + side, new Map(path).set(name, { column: name, ...path.get(name), ...end })),
    );
  };
  return rulesBelow(0, new Map()).sort((a, b) => b.coverage - a.coverage);
}

function inWords({ column, above, atMost }: Condition): string {
  if (atMost === undefined) return `${column} > ${above}`;
  return above === undefined ? `${column} ≤ ${atMost}` : `${above} < ${column} ≤ ${atMost}`;
}

/** The column that the tree tests first, unless it is a single leaf. */
export function rootColumn({ tree, columns }: DecisionTree): string | undefined {
  return tree.left[0] === 0 ? undefined : columns[tree.column[0]];
}
