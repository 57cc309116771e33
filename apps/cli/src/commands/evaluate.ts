import { type EvaluateOptions, evaluateFolder } from "@storyseam/archive";
import { counted, printFields, printJson, reporting } from "../terminal.ts";

const SCORES = [
  ["Precision", "precision"],
  ["Recall", "recall"],
  ["F1", "f1"],
  ["Pk", "pk"],
  ["WindowDiff", "windowDiff"],
  ["Boundary similarity", "boundarySimilarity"],
  ["Cseg", "cseg"],
] as const;

export async function run(
  folder: string,
  options: EvaluateOptions & { format: "table" | "json" },
): Promise<void> {
  const evaluation = await evaluateFolder(folder, { ...options, ...reporting });
  if (options.format === "json") return printJson(evaluation);
  const { recordingCount, tolerance, unit, referenceCount, foundCount, matchedCount } = evaluation;
  await printFields([
    ["Recordings", recordingCount],
    ["Tolerance", unit === "line" && tolerance === 0 ? "the exact line" : counted(tolerance, unit)],
    ["Boundaries", `${referenceCount} known, ${foundCount} found, ${matchedCount} matched`],
    ...SCORES.map(([label, name]): [string, string] => [label, evaluation[name].toFixed(3)]),
  ]);
}
