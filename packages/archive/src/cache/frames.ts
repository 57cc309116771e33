import { deserialize, serialize } from "node:v8";
import { FRAMES_VERSION } from "@storyseam/audio";
import { findFfmpeg } from "@storyseam/audio/node";
import { digest, digestFile, probeFile, stampOf } from "../files/digest.ts";
import type { Input } from "../files/input.ts";
import { type AudioOptions, measureAudio } from "../recordings/audio.ts";
import { readEntry, writeEntry } from "./store.ts";

/** Of `Entry`. The frames in it have a version of their own, which the build sets. */
const FORMAT_VERSION = 2;

/** How a recording's audio is measured, or recalled. */
export interface CacheOptions extends AudioOptions {
  /** False to decode afresh, and keep nothing for later runs. */
  cache?: boolean;
}

type Measured = Awaited<ReturnType<typeof measureAudio>>;

/** An entry is found by a probe of the file, and holds the digest of all of it. */
interface Entry {
  content: string;
  measured: Measured;
}

const ignoreFailure = () => undefined;

/**
 * Measures audio, or recalls its measures. Only a file whose probe matches an entry waits for its digest;
 * any other is hashed while it is decoded. No fault of the cache is an error.
 */
export async function measureOrRecall(
  audio: Pick<Input, "name" | "source">,
  options: CacheOptions,
): Promise<Measured> {
  const path = audio.source;
  // The content of a stream is known only once it has been decoded.
  if (typeof path !== "string" || options.cache === false) return measureAudio(audio, options);
  const [key, stamp] = (await Promise.all([keyOf(path, options), stampOf(path)]).catch(ignoreFailure)) ?? [];
  if (!key) return measureAudio(audio, options);
  const hashing = new AbortController();
  const hashed = digestFile(path, hashing.signal).catch(ignoreFailure);
  try {
    const entry = await readEntry(key)
      .then((bytes): Entry => deserialize(bytes))
      .catch(ignoreFailure);
    if (entry && entry.content === (await hashed)) {
      for (const warning of entry.measured.warnings) options.onNote?.(`warning: ${audio.name}: ${warning}`);
      options.onProgress?.(1, "Reading");
      return entry.measured;
    }
    const measured = await measureAudio(audio, options);
    const content = await hashed;
    // A file that is still being recorded or copied was not the same for the hash as for the decoder.
    if (content && stamp === (await stampOf(path).catch(ignoreFailure))) {
      await writeEntry(key, serialize({ content, measured } satisfies Entry)).catch(ignoreFailure);
    }
    return measured;
  } finally {
    hashing.abort();
  }
}

async function keyOf(path: string, { tracker = "yin" }: AudioOptions): Promise<string> {
  // Asking ffmpeg for its version would take longer than reading an entry.
  const ffmpeg = findFfmpeg();
  const [probe, decoder] = await Promise.all([probeFile(path), ffmpeg && stampOf(ffmpeg)]);
  return digest(JSON.stringify([FORMAT_VERSION, FRAMES_VERSION, decoder, tracker, probe]));
}
