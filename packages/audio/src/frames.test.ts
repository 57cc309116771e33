import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { needProgram } from "../../../testing/programs.ts";
import { joined, mono, noise, phrase, silence, tone, wavFile } from "../../../testing/signals.ts";
import { loadPitchfinder, measureFrames, YinTracker } from "./index.ts";

const cents = (hertz, truth) => Math.abs(1200 * Math.log2(hertz / truth));
const inner = (values) => [...values.subarray(5, -5)];
const interleaved = (...channels) =>
  Float32Array.from(
    { length: channels.length * channels[0].length },
    (_, at) => channels[at % channels.length][Math.floor(at / channels.length)],
  );

describe.each([
  ["YIN", async () => new YinTracker(), 8],
  ["pitchfinder", loadPitchfinder, 25],
])("%s", (_name, newTracker, budget) => {
  const track = async (samples, sampleRate) =>
    (await measureFrames(mono(samples, sampleRate), { tracker: await newTracker() })).f0Hz;

  test.each([8000, 16_000, 22_050, 44_100, 192_000])("finds tones sampled at %i Hz", async (sampleRate) => {
    for (const hertz of [70, 110, 185, 310, 520]) {
      for (const amplitude of [0.3, 0.0003]) {
        for (const harmonics of [[1], [1, 2, 3, 4, 5]]) {
          const f0Hz = await track(tone(0.25, hertz, { sampleRate, amplitude, harmonics }), sampleRate);
          const worst = Math.max(...inner(f0Hz).map((found) => cents(found, hertz)));
          expect(worst, `${hertz} Hz at ${amplitude}`).toBeLessThan(budget);
        }
      }
    }
  });

  test("calls silence and noise unvoiced", async () => {
    expect((await track(silence(1))).filter((hertz) => hertz > 0)).toHaveLength(0);
    expect((await track(noise(3, 0.1))).filter((hertz) => hertz > 0).length).toBeLessThan(6);
  });
});

test("frames are centred on their times, after resampling too", async () => {
  const chirp = (time) => 100 * 4 ** time;
  for (const sampleRate of [16_000, 44_100]) {
    const { f0Hz } = await measureFrames(mono(tone(1, chirp, { sampleRate }), sampleRate));
    const delays = inner(f0Hz.map((hertz, frame) => frame / 100 - Math.log2(hertz / 100) / 2));
    expect(Math.abs(delays.reduce((sum, delay) => sum + delay) / delays.length)).toBeLessThan(0.0007);
  }
});

test("finds a fundamental that the telephone has removed", async () => {
  const { f0Hz } = await measureFrames(mono(tone(0.5, 120, { harmonics: [3, 4, 5, 6, 7] })));
  expect(Math.max(...inner(f0Hz).map((hertz) => cents(hertz, 120)))).toBeLessThan(10);
});

test("a moment of period doubling does not drop the track an octave", async () => {
  const subharmonic = tone(1, 100, {
    harmonics: [1],
    amplitude: (time) => (Math.abs(time - 0.5) < 0.02 ? 0.1 : 0),
  });
  const { f0Hz } = await measureFrames(mono(tone(1, 200).map((sample, at) => sample + subharmonic[at])));
  expect(Math.max(...inner(f0Hz).map((hertz) => cents(hertz, 200)))).toBeLessThan(100);
});

test("the track is unbroken across the windows of a long recording", async () => {
  const cycle = tone(1, 150);
  const { f0Hz } = await measureFrames(Array(170).fill(mono(cycle)[0]));
  expect(f0Hz).toHaveLength(17_000);
  expect(inner(f0Hz).every((hertz) => cents(hertz, 150) < 5)).toBe(true);
});

test("gain shifts intensity and leaves pitch alone", async () => {
  const speech = joined(phrase(1, 140), noise(0.5, 0.002), phrase(1, 220));
  const loud = await measureFrames(mono(speech));
  const quiet = await measureFrames(mono(speech.map((sample) => sample / 128)));
  expect(quiet.f0Hz).toEqual(loud.f0Hz);
  expect(loud.intensityDb[12] - quiet.intensityDb[12]).toBeCloseTo(20 * Math.log10(128), 2);
});

test("a full-scale sine is 91 dB whatever its offset, and silence is 0", async () => {
  const sine = tone(0.5, 1000, { amplitude: 1, harmonics: [1] }).map((sample) => sample + 0.3);
  const { intensityDb, bandsDb } = await measureFrames(mono(joined(sine, silence(0.5))));
  expect(intensityDb[25]).toBeCloseTo(10 * Math.log10(0.5 / 4e-10), 2);
  expect(intensityDb[75]).toBe(0);
  const spectrum = [...bandsDb.subarray(5 * 16, 6 * 16)];
  expect(spectrum.indexOf(Math.max(...spectrum))).toBe(5);
  expect(spectrum[5]).toBe(90);
});

test("agrees with Praat on intensity and pitch", async (context) => {
  needProgram(context, "praat");
  const speech = phrase(2, 160);
  const folder = scratchFolder({
    "speech.wav": wavFile(speech),
    "measure.praat": `sound = Read from file: "speech.wav"
      pitch = To Pitch: 0.01, 75, 600
      selectObject: sound
      intensity = To Intensity: 100, 0.002, "yes"
      for frame from 10 to 190
        selectObject: pitch
        hertz = Get value at time: frame / 100, "Hertz", "linear"
        selectObject: intensity
        level = Get value at time: frame / 100, "cubic"
        appendInfoLine: frame, " ", hertz, " ", level
      endfor`,
  });
  const rows = execFileSync("praat", ["--run", join(folder, "measure.praat")], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((row) => row.split(" ").map(Number))
    .filter(([, , level]) => level > 70);
  const { f0Hz, intensityDb } = await measureFrames(mono(speech));
  expect(rows.length).toBeGreaterThan(100);
  for (const [frame, hertz, level] of rows) {
    expect(Math.abs(intensityDb[frame] - level)).toBeLessThan(1);
    expect(cents(f0Hz[frame], hertz)).toBeLessThan(30);
  }
});

test("channels in opposite phase, or with one dead, give the pitch of one", async () => {
  const voice = phrase(1, 180);
  const { f0Hz, intensityDb } = await measureFrames(mono(voice));
  const opposed = voice.map((sample) => -sample);
  for (const [channels, lossDb] of [
    [[voice, opposed], 0],
    [[silence(1), voice], 6.02],
    [[voice, opposed, voice, voice], 0],
  ]) {
    const samples = interleaved(...channels);
    const found = await measureFrames([{ samples, sampleRate: 16_000, channels: channels.length }]);
    expect(found.f0Hz[12]).toBeCloseTo(f0Hz[12], 2);
    expect(found.intensityDb[12]).toBeCloseTo(intensityDb[12] - lossDb, 1);
  }
});

test("the sample rate may change part-way", async () => {
  const frames = await measureFrames([
    ...mono(tone(1, 100)),
    ...mono(tone(1, 200, { sampleRate: 44_100 }), 44_100),
  ]);
  expect(frames.seconds).toBe(2);
  expect([frames.f0Hz[50], frames.f0Hz[150]].map(Math.round)).toEqual([100, 200]);
});

test("any cutting into chunks gives the same frames, one each 10 ms", async () => {
  const speech = Int16Array.from(phrase(4, 150), (sample) => sample * 32767);
  const layouts = fc.record({
    sampleRate: fc.integer({ min: 8000, max: 48_000 }),
    channels: fc.constantFrom(1, 2),
  });
  const cuts = fc.array(fc.nat(speech.length / 2), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(layouts, cuts, async (layout, places) => {
      const edges = [0, ...places.sort((a, b) => a - b)].map((place) => 2 * place);
      const chunks = edges
        .slice(1)
        .map((end, index) => ({ ...layout, samples: speech.subarray(edges[index], end) }));
      const whole = await measureFrames([{ ...layout, samples: speech.subarray(0, edges.at(-1)) }]);
      expect(await measureFrames(chunks)).toEqual(whole);
      expect(Math.abs(whole.f0Hz.length - 0.5 - whole.seconds * 100)).toBeLessThan(0.52);
    }),
    { seed: 1, numRuns: 40 },
  );
});
