import type { Bench } from "../bench.ts";
import { sideBySide, timed } from "../measure.ts";
import { storyseam } from "../programs.ts";
import type { Row } from "../row.ts";

export async function* run(bench: Bench): AsyncGenerator<Row> {
  for (const flag of ["--help", "--version"]) {
    // Such short runs are noisy and cheap, so take more of them.
    const [figure, bare] = await sideBySide(
      { runs: 7 * bench.runs },
      timed(storyseam(flag)),
      timed([process.execPath, "-e", "0"]),
    );
    const peer = { name: "node -e 0", figure: bare };
    yield { what: flag, figure, unit: "s", peer, target: { of: "ratio", atMost: 2 } };
  }
}
