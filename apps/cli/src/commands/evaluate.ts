import { type EvaluateOptions, type Evaluation, evaluateFolder } from "@storyseam/archive";
import { reporting } from "../progress.ts";
import { counted, type Field, printFields, printJson } from "../terminal.ts";

const LABELS = {
  precision: "Precision",
  recall: "Recall",
  f1: "F1",
  pk: "Pk",
  windowDiff: "WindowDiff",
  boundarySimilarity: "Boundary similarity",
  cseg: "Cseg",
};

export async function run(
  folder: string,
  options: EvaluateOptions & { format: "table" | "json" },
): Promise<void> {
  const evaluation = await evaluateFolder(folder, { ...options, ...reporting });
  if (options.format === "json") return printJson(evaluation);
  await printFields([...scoreFields(evaluation), ...comparisonFields(evaluation)]);
}

function scoreFields(evaluation: Evaluation): Field[] {
  const { recordingCount, tolerance, unit, referenceCount, foundCount, matchedCount, intervals } = evaluation;
  const names = Object.keys(LABELS) as (keyof typeof LABELS)[];
  return [
    ["Recordings", recordingCount],
    ["Tolerance", unit === "line" && tolerance === 0 ? "the exact line" : counted(tolerance, unit)],
    ["Boundaries", `${referenceCount} known, ${foundCount} found, ${matchedCount} matched`],
    ...names.map((name): Field => [LABELS[name], withInterval(evaluation[name], intervals?.[name])]),
  ];
}

function comparisonFields({ against, recordingCount }: Evaluation): Field[] {
  if (!against) return [];
  return (["f1", "pk"] as const).flatMap((name): Field[] => {
    const { difference, p, ...interval } = against[name];
    const gain = withInterval(difference, recordingCount > 1 ? interval : undefined);
    return [
      [`${LABELS[name]} of the other`, against.scores[name].toFixed(3)],
      [`${LABELS[name]} difference`, `${gain}, paired p = ${p.toFixed(4)}`],
    ];
  });
}

function withInterval(value: number, interval: { low: number; high: number } | undefined): string {
  const range = interval ? ` (95%: ${interval.low.toFixed(3)} to ${interval.high.toFixed(3)})` : "";
  return value.toFixed(3) + range;
}
