import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { AudioFormat } from "../decode/formats.ts";
import { checkLength } from "../decode/limits.ts";
import { Tally } from "../decode/tally.ts";
import { FfmpegFailure, ffmpegInput, runFfmpeg } from "./ffmpeg.ts";
import { InputReport } from "./ffmpeg-report.ts";

/** Containers round their times, and Vorbis packets overlap. A wider gap between packets is lost sound. */
const WIDEST_GAP_SECONDS = 0.015;
const TIME_BASE = /^#tb 0: (\d+)\/(\d+)/;
/** A line of ffmpeg's framecrc format: the track, the decoding time, the playing time and the length. */
const PACKET = /^0, *-?\d+, *(-?\d+), *(\d+),/;

/** Where the last packet of the first sound track ends. Undefined if the packets show a gap or a cut. */
export async function countPacketSeconds(
  path: string,
  { format, signal }: { format: AudioFormat | undefined; signal?: AbortSignal },
): Promise<number | undefined> {
  const input = new InputReport();
  const args = [...ffmpegInput(path), ..."-map 0:a:0 -c copy -flush_packets 0 -f framecrc pipe:1".split(" ")];
  const listing = Readable.from(runFfmpeg(args, { onLog: (line) => input.read(line), signal }));
  let tickSeconds = 0;
  let end: number | undefined;
  try {
    for await (const line of createInterface({ input: listing })) {
      const packet = PACKET.exec(line);
      if (!packet) {
        const timeBase = TIME_BASE.exec(line);
        if (timeBase) tickSeconds = Number(timeBase[1]) / Number(timeBase[2]);
        continue;
      }
      const start = Number(packet[1]) * tickSeconds;
      // Decoding pads a late start, but not in the formats that must also be read without ffmpeg.
      end ??= format?.decoder ? Math.min(start, 0) : start;
      if (Math.abs(start - end) > WIDEST_GAP_SECONDS) return undefined;
      end = start + Number(packet[2]) * tickSeconds;
    }
  } catch (error) {
    if (error instanceof FfmpegFailure) return undefined;
    throw error;
  } finally {
    listing.destroy();
  }
  const tally = new Tally();
  input.declareLength(tally);
  if (end === undefined || input.lostAudio || tally.fallsShort(end)) return undefined;
  checkLength(end);
  return Math.round(end * 1e6) / 1e6;
}
