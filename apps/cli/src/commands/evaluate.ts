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
  const { intervals, against } = evaluation;
  await printFields([
    ["Recordings", recordingCount],
    ["Tolerance", unit === "line" && tolerance === 0 ? "the exact line" : counted(tolerance, unit)],
    ["Boundaries", `${referenceCount} known, ${foundCount} found, ${matchedCount} matched`],
    ...SCORES.map(([label, name]): [string, string] => [
      label,
      withInterval(evaluation[name], intervals?.[name]),
    ]),
    ...SCORES.flatMap(([label, name]): [string, string][] => {
      if (!against || (name !== "f1" && name !== "pk")) return [];
      const { difference, p, ...interval } = against[name];
      return [
        [`${label} of the other`, against.scores[name].toFixed(3)],
        [
          `${label} difference`,
          `${withInterval(difference, intervals && interval)}, paired p = ${p.toFixed(4)}`,
        ],
      ];
    }),
  ]);
}

function withInterval(value: number, interval: { low: number; high: number } | undefined): string {
  const range = interval ? ` (95%: ${interval.low.toFixed(3)} to ${interval.high.toFixed(3)})` : "";
  return value.toFixed(3) + range;
}
