import { StoryseamError } from "@storyseam/core";
import * as v from "valibot";
import type { Classifier } from "./classifier.ts";
import type { Tree } from "./tree.ts";

/** One check for a whole array: a model holds too many numbers to run a schema on each at start-up. */
function numbers(description: string, accepts: (value: number) => boolean) {
  return v.custom<number[]>(
    (input) =>
      Array.isArray(input) && input.findIndex((item) => !Number.isFinite(item) || !accepts(item)) < 0,
    `expected an array of ${description}`,
  );
}

export const finite: v.GenericSchema<number[]> = numbers("finite numbers", () => true);
const indices = numbers("indices", (value) => Number.isInteger(value) && value >= 0);
const shares = numbers("numbers from 0 to 1", (value) => value >= 0 && value <= 1);
const directions = numbers("0s and 1s", (value) => value === 0 || value === 1);
const columns = v.array(v.string());
const bias = v.pipe(v.number(), v.finite());

function treeSchema(missingLeft: typeof finite, value: typeof finite) {
  return v.pipe(
    v.object({ left: indices, column: indices, threshold: finite, missingLeft, value }),
    v.check(
      (tree) => Object.values(tree).every((field) => field.length === tree.left.length),
      "a tree's arrays differ in length",
    ),
    v.check(isTree, "the nodes do not form a tree"),
  );
}

/** Every node but the root has one parent, which comes before it. That rules out cycles and shared branches. */
function isTree({ left }: Tree): boolean {
  const parentCounts = new Int32Array(left.length);
  for (let node = 0; node < left.length; node++) {
    const child = left[node];
    if (parentCounts[node] !== Number(node > 0)) return false;
    if (child === 0) continue;
    if (child <= node || child + 1 >= left.length) return false;
    parentCounts[child]++;
    parentCounts[child + 1]++;
  }
  return left.length > 0;
}

function testsKnownColumns(classifier: Classifier): boolean {
  if (classifier.kind === "logistic") return true;
  const trees = classifier.kind === "c45" ? [classifier.tree] : classifier.trees;
  return trees.every(({ left, column }) =>
    column.every((index, node) => left[node] === 0 || index < classifier.columns.length),
  );
}

/** Accepts only classifiers with which `predict` is sure to finish. For use inside the schema of a larger file. */
export const classifierSchema: v.GenericSchema<Classifier> = v.pipe(
  v.variant("kind", [
    v.object({ kind: v.literal("boosting"), columns, bias, trees: v.array(treeSchema(directions, finite)) }),
    v.pipe(
      v.object({
        kind: v.literal("c45"),
        columns,
        tree: treeSchema(shares, shares),
        coverage: numbers("weights", (value) => value >= 0),
      }),
      v.check(({ tree, coverage }) => coverage.length === tree.left.length, "each node needs its coverage"),
    ),
    v.object({
      kind: v.literal("forest"),
      columns,
      trees: v.pipe(v.array(treeSchema(directions, shares)), v.nonEmpty("a forest needs a tree")),
    }),
    v.pipe(
      v.object({ kind: v.literal("logistic"), columns, means: finite, coefficients: finite, bias }),
      v.check(
        (fitted) =>
          [fitted.means, fitted.coefficients].every(({ length }) => length === fitted.columns.length),
        "each column needs a mean and a coefficient",
      ),
    ),
  ]),
  v.check((classifier) => testsKnownColumns(classifier), "a tree tests a column that is not listed"),
);

/** Checks a value from `JSON.parse`. Throws a `StoryseamError` that names the first fault. */
export function parseClassifier(json: unknown): Classifier {
  const result = v.safeParse(classifierSchema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  throw new StoryseamError(`not a valid classifier: ${path ? `${path}: ` : ""}${issue.message}`);
}
