import { FRAMES_PER_SECOND, type Frames } from "@storyseam/core";
import { openInput } from "./files/input.ts";
import { type AudioOptions, measureAudio } from "./recordings/audio.ts";

const ROWS_A_PIECE = 4096;
/** Looking a fraction up is several times as quick as `toFixed`, which would take longer than the tracking. */
const HUNDREDTHS = Array.from({ length: 100 }, (_, index) => `.${String(index).padStart(2, "0")}`);

/** The pitch and intensity of an audio file, or for `-` of standard input. */
export async function measureProsody(path: string, options: AudioOptions = {}): Promise<Frames> {
  return (await measureAudio(await openInput(path), options)).frames;
}

/** A row each 10 ms, in pieces: seconds, hertz (empty or null where unvoiced) and decibels. */
export function* writeProsody({ f0Hz, intensityDb }: Frames, format: "csv" | "json"): Iterable<string> {
  const isCsv = format === "csv";
  yield isCsv ? "time,f0,intensity\n" : "[";
  for (let first = 0; first < f0Hz.length; first += ROWS_A_PIECE) {
    let piece = "";
    for (let frame = first; frame < Math.min(first + ROWS_A_PIECE, f0Hz.length); frame++) {
      const time = decimal(frame / FRAMES_PER_SECOND);
      const f0 = f0Hz[frame] > 0 ? decimal(f0Hz[frame]) : "";
      const intensity = decimal(intensityDb[frame]);
      piece += isCsv
        ? `${time},${f0},${intensity}\n`
        : `${frame > 0 ? "," : ""}\n{"time":${time},"f0":${f0 || null},"intensity":${intensity}}`;
    }
    yield piece;
  }
  if (!isCsv) yield "\n]\n";
}

function decimal(value: number): string {
  if (value < 0) return `-${decimal(-value)}`;
  const hundredths = Math.round(value * 100);
  return Math.floor(hundredths / 100) + HUNDREDTHS[hundredths % 100];
}
