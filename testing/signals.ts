import { seededRandom } from "../packages/core/src/index.ts";

export const RATE = 16_000;

/** A harmonic tone whose pitch and amplitude may follow time. Its harmonics fall by 6 dB an octave. */
export function tone(
  seconds,
  f0Hz,
  { amplitude = 0.2, sampleRate = RATE, harmonics = [1, 2, 3, 4, 5] } = {},
) {
  const at = (value, time) => (typeof value === "function" ? value(time) : value);
  let phase = 0;
  return Float32Array.from({ length: Math.round(seconds * sampleRate) }, (_, index) => {
    const time = index / sampleRate;
    phase += (2 * Math.PI * at(f0Hz, time)) / sampleRate;
    return (
      at(amplitude, time) * harmonics.reduce((sum, number) => sum + Math.sin(number * phase) / number, 0)
    );
  });
}

/** Something like a spoken phrase: four syllables a second, each with a pitch movement around `f0Hz`. */
export function phrase(seconds, f0Hz, { amplitude = 0.2, harmonics } = {}) {
  return tone(seconds, (time) => f0Hz * 2 ** (0.15 * Math.sin(8 * Math.PI * time)), {
    amplitude: (time) => amplitude * Math.abs(Math.sin(4 * Math.PI * time)) ** 0.7,
    harmonics,
  });
}

export function noise(seconds, amplitude, seed = 1) {
  const random = seededRandom(seed);
  return Float32Array.from({ length: Math.round(seconds * RATE) }, () => amplitude * (2 * random() - 1));
}

export const silence = (seconds) => new Float32Array(Math.round(seconds * RATE));

export function joined(...parts) {
  const samples = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    samples.set(part, at);
    at += part.length;
  }
  return samples;
}

export const mixed = (samples, under) => samples.map((sample, index) => sample + under[index % under.length]);

export const mono = (samples, sampleRate = RATE) => [{ samples, sampleRate, channels: 1 }];

/** A 16-bit mono WAV file. */
export function wavFile(samples) {
  const header = Buffer.from("RIFF....WAVEfmt ....................data....", "latin1");
  header.writeUInt32LE(36 + 2 * samples.length, 4);
  for (const [index, field] of [16, 0x10001, RATE, 2 * RATE, 0x100002].entries()) {
    header.writeUInt32LE(field, 16 + 4 * index);
  }
  header.writeUInt32LE(2 * samples.length, 40);
  return Buffer.concat([header, Buffer.from(Int16Array.from(samples, (sample) => sample * 32767).buffer)]);
}
