import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SRT, WAV } from "./bulletin.ts";

/** Recordings under `in/` that all differ: the bulletin's audio from a later start each time, or its transcript. */
export function archiveOf(count: number): Record<string, string | Uint8Array> {
  const files = {};
  for (let at = 0; at < count; at++) {
    const stem = `in/week ${at % 3}/${at}`;
    if (at % 4 === 3) files[`${stem}.srt`] = SRT.replaceAll("valley", `valley${"s".repeat(at)}`);
    else files[`${stem}.wav`] = wavOf(WAV.subarray(44 + 640 * at).subarray(0, 900_000));
  }
  return files;
}

function wavOf(data: Buffer): Buffer {
  const wav = Buffer.concat([WAV.subarray(0, 44), data]);
  wav.writeUInt32LE(36 + data.length, 4);
  wav.writeUInt32LE(data.length, 40);
  return wav;
}

/** How many results stand under a folder that a batch is writing to. */
export function resultCount(folder: string, out: string): number {
  try {
    const weeks = readdirSync(join(folder, out));
    return weeks
      .flatMap((week) => readdirSync(join(folder, out, week)))
      .filter((name) => name.endsWith(".json")).length;
  } catch {
    return 0;
  }
}
