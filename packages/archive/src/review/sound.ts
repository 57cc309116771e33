import { writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import type { PcmChunk } from "@storyseam/audio";
import { ffmpegInput, findFfmpeg, openAudio } from "@storyseam/audio/node";
import { openAudioFile } from "../chapters/container.ts";
import { embedChapters } from "../chapters/embed.ts";
import { writeWithFfmpeg } from "../chapters/ffmpeg-files.ts";
import { readTag } from "../chapters/id3.ts";
import { WavCutter } from "../chapters/wav-pieces.ts";
import { concerning, FileError } from "../files/file-error.ts";
import { readStart } from "../files/input.ts";

/** Enough for speech. */
const PLAYING_RATE = 16_000;
/** A variable bit rate is declared within an MP3's first frame. */
const FIRST_FRAME_BYTES = 256;

/** Whether audio is an MP3 of variable bit rate, in which a browser's seek may land seconds from its aim. */
export async function seeksRoughly(audio: string): Promise<boolean> {
  if ((await openAudioFile(audio)).container !== "mp3") return false;
  const { length } = await readTag(audio);
  const opening = await readStart(audio, length + FIRST_FRAME_BYTES);
  return /Xing|VBRI/.test(Buffer.from(opening).toString("latin1", length));
}

/** Writes any audio as a WAV file that every browser plays. */
export function writePlayable({ audio, out }: { audio: string; out: string }): Promise<void> {
  const cutter = new WavCutter(asMono(openAudio(audio, { sampleRate: PLAYING_RATE })));
  return concerning(audio, () => cutter.writeUntil(Infinity, out).finally(() => cutter.close()));
}

async function* asMono(audio: AsyncIterable<PcmChunk>): AsyncIterable<PcmChunk> {
  for await (const { samples, sampleRate, channels } of audio) {
    const gain = (samples instanceof Float32Array ? 32_768 : 1) / channels;
    const mono = new Int16Array(samples.length / channels);
    for (let at = 0; at < mono.length; at++) {
      let sum = 0;
      for (let channel = 0; channel < channels; channel++) sum += samples[at * channels + channel];
      mono[at] = Math.max(-32_768, Math.min(32_767, gain * sum));
    }
    yield { samples: mono, sampleRate, channels: 1 };
  }
}

/** Writes the audio with chapters into a folder, and returns its path. What cannot hold chapters becomes M4A. */
export async function writeChaptered(order: {
  audio: string;
  stories: string;
  folder: string;
}): Promise<string> {
  const { folder } = order;
  let { audio } = order;
  const { container } = await openAudioFile(audio);
  if (!container || container === "flac") {
    if (!findFfmpeg())
      throw new FileError(audio, "this format holds no chapters, and converting it to M4A needs ffmpeg");
    const converted = join(folder, "converted.m4a");
    const conversion = [...ffmpegInput(audio), "-map", "0:a:0", "-c:a", "aac"];
    await concerning(audio, () => writeWithFfmpeg(converted, conversion));
    audio = converted;
  }
  const stories = join(folder, "stories.json");
  await writeFile(stories, order.stories);
  const out = join(folder, `chaptered${extname(audio)}`);
  await embedChapters(audio, { stories, out });
  return out;
}
