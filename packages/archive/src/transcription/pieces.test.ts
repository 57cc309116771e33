import fc from "fast-check";
import { expect, test } from "vitest";
import { mono, tone } from "../../../../testing/signals.ts";
import { chooseCuts, cutIntoPieces } from "./pieces.ts";

test("no piece is over the limit or a scrap, whatever the pauses", () => {
  const lengths = fc.array(fc.double({ min: 0.1, max: 90, noNaN: true }), { minLength: 1, maxLength: 30 });
  const property = fc.property(lengths, fc.integer({ min: 10, max: 200 }), (steps, limit) => {
    const timeAt = (count) => steps.slice(0, count).reduce((sum, step) => sum + step, 0);
    const spans = steps.map((_, at) => ({ start: timeAt(at), end: timeAt(at + 1) }));
    const seconds = timeAt(steps.length);
    const frames = { seconds, intensityDb: new Float32Array(Math.ceil(100 * seconds)) };
    const cuts = chooseCuts(
      frames,
      spans.filter((_, at) => at % 2 === 0),
      limit,
    );
    for (const [at, end] of [...cuts, seconds].entries()) {
      expect(end - (cuts[at - 1] ?? 0)).toBeLessThanOrEqual(limit + 0.01);
      if (cuts.length > 0) expect(end - (cuts[at - 1] ?? 0)).toBeGreaterThan(0.98);
    }
  });
  fc.assert(property, { seed: 7 });
});

test("without a pause, the cut is where the sound is quietest", () => {
  const intensityDb = new Float32Array(1500).fill(70).with(100, 0).with(850, 50);
  expect(chooseCuts({ seconds: 15, intensityDb }, [{ start: 0, end: 15 }], 10)).toEqual([8.5]);
});

test.for([8000, 44_100])("audio at %i Hz is uploaded at 16 kHz, unshifted", async (sampleRate) => {
  const sine = (rate) => tone(1, 440, { harmonics: [1], sampleRate: rate });
  const parts = [];
  for await (const { wav } of cutIntoPieces(mono(sine(sampleRate), sampleRate), [0.25]))
    parts.push(wav.subarray(44));
  const samples = new Int16Array(new Uint8Array(Buffer.concat(parts)).buffer);
  expect([parts[0].length, samples.length]).toEqual([8000, expect.closeTo(16_000, -1)]);
  // The test signal's first sample is one step into its cycle.
  const exact = (at) => 0.2 * Math.sin(2 * Math.PI * 440 * (at / 16_000 + 1 / sampleRate));
  const errors = Array.from(samples, (sample, at) => Math.abs(sample / 32768 - exact(at)));
  expect(Math.max(...errors.slice(20, -20))).toBeLessThan(0.004);
});
