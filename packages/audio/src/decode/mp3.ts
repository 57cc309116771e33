import { MPEGDecoder } from "mpg123-decoder";
import type { PcmChunk } from "../pcm.ts";
import type { ByteReader } from "./byte-reader.ts";
import type { DecoderOptions } from "./decoder.ts";
import type { Layout } from "./limits.ts";
import { readMp3Runs, readMp3Start } from "./mp3-frames.ts";
import type { Tally } from "./tally.ts";
import { type PacketDecoder, sliceFrames, wasmDecoder } from "./wasm-decoder.ts";

/** Decodes MPEG layers II and III, dropping the encoder's delay and padding exactly as ffmpeg does. */
export async function* decodeMp3(reader: ByteReader, { tally }: DecoderOptions): AsyncGenerator<PcmChunk> {
  const { leadSamples, paddingStart, paddingEnd } = await readMp3Start(reader, tally);
  let current: (Layout & { decode: PacketDecoder }) | undefined;
  let channels: number | undefined;
  let position = 0;
  for await (const run of readMp3Runs(reader, tally)) {
    // An advertisement spliced into a podcast may be mono where the rest is stereo, or the reverse.
    channels ??= run.channels;
    if (current?.sampleRate !== run.sampleRate || current.channels !== run.channels) {
      current = { ...run, decode: frameDecoder({ sampleRate: run.sampleRate, channels, tally }) };
    }
    const chunk = await current.decode([run.bytes]);
    const end = position + chunk.samples.length / channels;
    yield sliceFrames(chunk, leadSamples - position, paddingStart - position);
    // More follows where files were joined. Players then keep the padding, so its time is put back.
    if (position <= paddingEnd && end > paddingEnd) {
      yield { ...chunk, samples: new Float32Array((paddingEnd - paddingStart) * channels) };
    }
    yield sliceFrames(chunk, Math.max(leadSamples, paddingEnd) - position, Infinity);
    position = end;
  }
}

function frameDecoder(options: Layout & { tally: Tally }): PacketDecoder {
  return wasmDecoder({
    ...options,
    create: () => new MPEGDecoder({ enableGapless: false }),
    decode(mpg123, [frames]) {
      const decoded = mpg123.decode(frames);
      // The library always gives two channels, equal for a mono file.
      const [left, right] = decoded.channelData;
      if (options.channels === 1) for (let i = 0; i < left.length; i++) left[i] = (left[i] + right[i]) / 2;
      return decoded;
    },
  });
}
