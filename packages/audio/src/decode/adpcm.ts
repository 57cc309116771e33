import { viewOf } from "./byte-reader.ts";
import { type BlockCoding, reusable } from "./sample-codings.ts";

/** One of WAV's 4-bit codings, in which each block begins with the predictor's state. */
interface Adpcm {
  /** Frames in a block of this size; 0 if it is too short for its own header. */
  framesIn(blockBytes: number): number;
  decodeBlock(block: Uint8Array, samples: Int16Array): void;
}

// biome-ignore format: a table
const IMA_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97,
  107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796,
  876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428,
  4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350,
  22385, 24623, 27086, 29794, 32767,
];
const IMA_INDEX_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];

const MS_ADAPTATION = [230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230];
const MS_LAST_WEIGHTS = [256, 512, 0, 192, 240, 460, 392];
const MS_EARLIER_WEIGHTS = [0, -256, 0, 64, 0, -208, -232];

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** IMA ADPCM: four header bytes a channel, then the channels take turns, eight samples at a time. */
export function imaAdpcmCoding(blockBytes: number, channels: number): BlockCoding | undefined {
  const turnBytes = 4 * channels;
  return blockCoding(blockBytes, channels, {
    framesIn: (bytes) => Math.max(0, 8 * Math.floor(bytes / turnBytes) - 7),
    decodeBlock(block, samples) {
      for (let channel = 0; channel < channels; channel++) {
        let sample = viewOf(block).getInt16(4 * channel, true);
        let index: number = block[4 * channel + 2];
        samples[channel] = sample;
        for (let n = 0, out = channels + channel; out < samples.length; n++, out += channels) {
          const byte = block[turnBytes * (1 + (n >> 3)) + 4 * channel + ((n & 7) >> 1)];
          const code = n & 1 ? byte >> 4 : byte & 15;
          index = clamp(index, 0, IMA_STEPS.length - 1);
          const step = IMA_STEPS[index];
          const change =
            (step >> 3) + (code & 1 ? step >> 2 : 0) + (code & 2 ? step >> 1 : 0) + (code & 4 ? step : 0);
          sample = clamp(code & 8 ? sample - change : sample + change, -32768, 32767);
          samples[out] = sample;
          index += IMA_INDEX_CHANGES[code & 7];
        }
      }
    },
  });
}

/** Microsoft ADPCM: seven header bytes a channel, field by field, then one nibble a sample, high first. */
export function msAdpcmCoding(blockBytes: number, channels: number): BlockCoding | undefined {
  const headerBytes = 7 * channels;
  return blockCoding(blockBytes, channels, {
    framesIn: (bytes) => (bytes < headerBytes ? 0 : 2 + Math.floor((2 * (bytes - headerBytes)) / channels)),
    decodeBlock(block, samples) {
      const view = viewOf(block);
      for (let channel = 0; channel < channels; channel++) {
        const predictor = Math.min(block[channel], MS_LAST_WEIGHTS.length - 1);
        let step = view.getInt16(channels + 2 * channel, true);
        samples[channels + channel] = view.getInt16(3 * channels + 2 * channel, true);
        samples[channel] = view.getInt16(5 * channels + 2 * channel, true);
        for (
          let n = channel, out = 2 * channels + channel;
          out < samples.length;
          n += channels, out += channels
        ) {
          const byte = block[headerBytes + (n >> 1)];
          const code = n & 1 ? byte & 15 : byte >> 4;
          const weighted =
            samples[out - channels] * MS_LAST_WEIGHTS[predictor] +
            samples[out - 2 * channels] * MS_EARLIER_WEIGHTS[predictor];
          samples[out] = clamp((weighted >> 8) + ((code << 28) >> 28) * step, -32768, 32767);
          step = clamp((step * MS_ADAPTATION[code]) >> 8, 16, 1 << 21);
        }
      }
    },
  });
}

function blockCoding(blockBytes: number, channels: number, adpcm: Adpcm): BlockCoding | undefined {
  const framesPerBlock = adpcm.framesIn(blockBytes);
  if (framesPerBlock === 0) return undefined;
  const output = reusable(Int16Array);
  const blockSamples = framesPerBlock * channels;
  return {
    blockBytes,
    framesPerBlock,
    decode(bytes) {
      const samples = output((bytes.length / blockBytes) * blockSamples);
      for (let at = 0, out = 0; at < bytes.length; at += blockBytes, out += blockSamples) {
        adpcm.decodeBlock(bytes.subarray(at, at + blockBytes), samples.subarray(out, out + blockSamples));
      }
      return samples;
    },
    decodePartial(bytes) {
      const samples = output(adpcm.framesIn(bytes.length) * channels);
      if (samples.length > 0) adpcm.decodeBlock(bytes, samples);
      return samples;
    },
  };
}
