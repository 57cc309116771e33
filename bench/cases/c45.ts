import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fitC45, predict } from "@storyseam/classifiers";
import { seededRandom } from "@storyseam/core";
import { accuracy, type LabelledTable, syntheticTable } from "../../testing/tables.ts";
import { type Bench, Skipped } from "../bench.ts";
import { sideBySide, timed } from "../measure.ts";
import { execute } from "../programs.ts";
import { type Row, timeRow } from "../row.ts";

const WEKA = process.env.WEKA_JAR ?? "/usr/share/java/weka.jar";

// Large enough that Java's warming up is a small part of J48's time.
const TABLES = {
  "20,000 × 20": { rowCount: 20_000, columnCount: 20 },
  "20,000 × 20, a tenth missing": { rowCount: 20_000, columnCount: 20, missingShare: 0.1 },
  "50,000 × 12, rare positives": { rowCount: 50_000, columnCount: 12, bias: -6 },
};

export async function* run(bench: Bench): AsyncGenerator<Row> {
  if (!existsSync(WEKA)) throw new Skipped(`${WEKA} does not exist: install weka, or set WEKA_JAR`);
  for (const [name, shape] of Object.entries(TABLES)) {
    const random = seededRandom(1);
    const scaled = { ...shape, rowCount: Math.ceil(shape.rowCount * bench.scale) };
    const [train, test] = [syntheticTable(scaled, random), syntheticTable(scaled, random)];
    const [trainFile, testFile] = ["train", "test"].map((part) => join(bench.scratch, `c45-${part}.arff`));
    writeFileSync(trainFile, arff(train));
    writeFileSync(testFile, arff(test));

    let report = "";
    const [ours, peer] = await sideBySide(
      bench,
      timed(() => fitC45(train.table, train.labels)),
      () => {
        const j48 = ["java", "-cp", WEKA, "weka.classifiers.trees.J48"];
        report = execute([...j48, "-t", trainFile, "-T", testFile]).stdout;
        return Number(/Time taken to build model: (\S+)/.exec(report)?.[1]);
      },
    );
    yield timeRow(`C4.5, ${name}`, ours, { name: "J48's training", figure: peer }, 1 / 2);

    const correct = Number(/test data[\s\S]*?Correctly Classified Instances +(\d+)/.exec(report)?.[1]);
    const peerPercent = (100 * correct) / scaled.rowCount;
    yield {
      what: "Its accuracy on new rows",
      figure: 100 * accuracy(predict(fitC45(train.table, train.labels), test.table), test.labels),
      unit: "%",
      peer: { name: "J48", figure: peerPercent },
      target: { of: "figure", atLeast: peerPercent - 1 },
    };
  }
}

function arff({ table, labels }: LabelledTable): string {
  const columns = Object.values(table.columns);
  return [
    "@relation synthetic",
    ...Object.keys(table.columns).map((name) => `@attribute ${name} numeric`),
    "@attribute label {0,1}",
    "@data",
    ...Array.from(labels, (label, row) =>
      [...columns.map((values) => (Number.isNaN(values[row]) ? "?" : values[row])), label].join(),
    ),
  ].join("\n");
}
