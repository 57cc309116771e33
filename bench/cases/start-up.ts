import type { Bench } from "../bench.ts";
import { speech } from "../inputs.ts";
import { sideBySide, timed } from "../measure.ts";
import { BARE_NODE, storyseam } from "../programs.ts";
import { type Row, timeRow } from "../row.ts";

export async function* run(bench: Bench): AsyncGenerator<Row> {
  for (const flag of ["--help", "--version"]) {
    // Such short runs are noisy and cheap, so take more of them.
    const [figure, bare] = await sideBySide(
      { runs: 7 * bench.runs },
      timed(storyseam(flag)),
      timed(BARE_NODE),
    );
    yield timeRow(flag, figure, { name: "node -e 0", figure: bare }, 2);
  }
  const clip = await speech(bench, 30, "mp3");
  const [figure, bare] = await sideBySide(bench, timed(storyseam("segment", clip)), timed(BARE_NODE));
  yield { what: "segment, 30 s of MP3", figure, unit: "s", peer: { name: "node -e 0", figure: bare } };
}
