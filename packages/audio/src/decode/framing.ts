import type { ByteReader } from "./byte-reader.ts";
import type { AudioFormat } from "./formats.ts";
import { NeedsFfmpeg } from "./limits.ts";
import { readMp3Runs, readMp3Start } from "./mp3-frames.ts";
import { readOggBatches } from "./ogg-pages.ts";
import type { Tally } from "./tally.ts";

/**
 * Walks the frames of an MP3 or the pages of an Ogg file without decoding them, and notes cuts and gaps in
 * the tally. ffmpeg passes over a cut in these in silence, yet complains of harmless tags. False for other files.
 */
export async function checkFraming(
  reader: ByteReader,
  { format, tally }: { format: AudioFormat | undefined; tally: Tally },
): Promise<boolean> {
  if (format?.decoder !== "mp3" && format?.decoder !== "ogg") return false;
  if (format.decoder === "mp3") await readMp3Start(reader, tally);
  try {
    for await (const _ of (format.decoder === "mp3" ? readMp3Runs : readOggBatches)(reader, tally));
    return true;
  } catch (error) {
    if (error instanceof NeedsFfmpeg) return false;
    throw error;
  }
}
