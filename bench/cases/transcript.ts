import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTranscript, spokenItems } from "@storyseam/formats";
import { segment } from "@storyseam/segmenter";
import type { Bench } from "../bench.ts";
import { HOUR, timedTranscript } from "../inputs.ts";
import { selfTimed, sideBySide, timed } from "../measure.ts";
import { BARE_NODE, peerScript, python, storyseam } from "../programs.ts";
import { type Row, timeRow } from "../row.ts";

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const file = await timedTranscript(bench, HOUR);
  const [whole, bare] = await sideBySide(
    { runs: 3 * bench.runs },
    timed(storyseam("segment", file)),
    timed(BARE_NODE),
  );
  yield timeRow("segment, a transcript of 1 h", whole, { name: "node -e 0", figure: bare }, 10);

  const transcript = readTranscript(readFileSync(file));
  const textFile = join(bench.scratch, "texttiling.txt");
  writeFileSync(
    textFile,
    spokenItems(transcript)
      .map(({ text }) => `${text}\n`)
      .join(""),
  );
  const [ours, peer] = await sideBySide(
    bench,
    timed(() => segment({ transcript })),
    selfTimed(python("nltk", peerScript("texttiling.py"), textFile)),
  );
  yield timeRow("A transcript of 1 h, in process", ours, { name: "NLTK TextTiling", figure: peer }, 1 / 10);
}
