import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BoostedTrees, fitBoosting, predict } from "@storyseam/classifiers";
import { seededRandom } from "@storyseam/core";
import { accuracy, syntheticTable } from "../../testing/tables.ts";
import type { Bench } from "../bench.ts";
import { sideBySide, timed } from "../measure.ts";
import { execute, peerScript, python } from "../programs.ts";
import { type Row, timeRow } from "../row.ts";

/** Accuracies count as equal within this many points: two standard errors, on 100,000 rows. */
const EQUAL_POINTS = 0.2;

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const files = ["train", "test"].map((part) => join(bench.scratch, `boosting-${part}.f32`));
  const shape = { rowCount: Math.ceil(100_000 * bench.scale), columnCount: 60, missingShare: 0.05 };
  const lightgbm = python("lightgbm", peerScript("boost.py"), `${shape.rowCount}`, ...files);
  const random = seededRandom(1);
  const [train, test] = files.map((file) => {
    const made = syntheticTable(shape, random);
    const columns = [new Float32Array(made.labels), ...Object.values(made.table.columns)];
    writeFileSync(file, Buffer.concat(columns.map(({ buffer }) => new Uint8Array(buffer))));
    return made;
  });

  const fitted: BoostedTrees[] = [];
  let peerPercent = Number.NaN;
  const [ours, peer] = await sideBySide(
    bench,
    timed(() => fitted.push(fitBoosting(train.table, train.labels))),
    () => {
      const report = JSON.parse(execute(lightgbm).stdout);
      peerPercent = 100 * report.accuracy;
      return report.seconds;
    },
  );
  yield timeRow("Boosting, 100,000 × 60, 100 trees", ours, { name: "LightGBM, one thread", figure: peer }, 2);
  yield {
    what: "Its accuracy on new rows",
    figure: 100 * accuracy(predict(fitted[0], test.table), test.labels),
    unit: "%",
    peer: { name: "LightGBM", figure: peerPercent },
    target: { of: "figure", atLeast: peerPercent - EQUAL_POINTS },
  };
}
