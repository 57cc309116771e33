import { measureFrames, type PcmChunk } from "@storyseam/audio";
import { openAudio } from "@storyseam/audio/node";
import type { Bench } from "../bench.ts";
import { HOUR, speech, timedTranscript } from "../inputs.ts";
import { selfTimed, sideBySide, timed } from "../measure.ts";
import { praat, storyseam } from "../programs.ts";
import { type Row, timeRow } from "../row.ts";

export async function* run(bench: Bench): AsyncGenerator<Row> {
  const wav = await speech(bench, HOUR, "wav");
  const pcm: PcmChunk[] = [];
  for await (const chunk of openAudio(wav)) pcm.push({ ...chunk, samples: chunk.samples.slice() });
  const segment = storyseam("segment", wav);
  const [peer, frames, alone, both] = await sideBySide(
    bench,
    selfTimed(praat("pitch-and-intensity.praat", wav)),
    timed(() => measureFrames(pcm)),
    timed(segment),
    timed([...segment, "--transcript", await timedTranscript(bench, HOUR)]),
  );
  yield timeRow("Pitch and intensity of 1 h, in process", frames, { name: "Praat", figure: peer }, 1 / 20);
  yield timeRow("segment, 1 h of WAV", alone, { name: "Praat", figure: peer }, 1 / 10);
  yield timeRow("segment, 1 h of WAV with a transcript", both, { name: "audio alone", figure: alone }, 1.25);
}
