import { deserialize, serialize } from "node:v8";
import { findFfmpeg } from "@storyseam/audio/node";
import packageJson from "../../package.json" with { type: "json" };
import { digest, digestFile, probeFile, stampOf } from "../files/digest.ts";
import { type AudioOptions, measureAudio } from "../recordings/audio.ts";
import { readEntry, writeEntry } from "./store.ts";

/** Raise it when an entry's layout changes, or the frames of some audio do between releases. */
const FORMAT_VERSION = 1;

type Measured = Awaited<ReturnType<typeof measureAudio>>;

/** An entry is found by a probe of the file, and holds the digest of all of it. */
interface Entry {
  content: string;
  measured: Measured;
}

const ignoreFailure = () => undefined;

/**
 * Measures an audio file, or recalls its measures. Only a file whose probe matches an entry waits for its digest;
 * any other is hashed while it is decoded. No fault of the cache is an error.
 */
export async function measureThroughCache(
  audio: { name: string; source: string },
  options: AudioOptions,
): Promise<Measured> {
  const path = audio.source;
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
  return digest(JSON.stringify([FORMAT_VERSION, packageJson.version, decoder, tracker, probe]));
}
