import { type Bench, corpus } from "../bench.ts";
import { evaluatedF1 } from "../measure.ts";
import type { Row } from "../row.ts";

export async function* run(bench: Bench): AsyncGenerator<Row> {
  yield {
    what: "news-zh dev, F1 at the exact line",
    figure: evaluatedF1(corpus(bench, "news-zh/dev")),
    target: { of: "figure", atLeast: 0.86 },
  };
}
