import { expect, test } from "vitest";
import { joined, mixed, mono, noise, phrase, silence, tone } from "../../../testing/signals.ts";
import { findSpeakers, findSpeech, measureFrames, measureResets, pausesBetween } from "./index.ts";

const speech = joined(
  silence(1),
  phrase(2, 120),
  silence(0.5),
  phrase(2, 130),
  silence(3),
  phrase(2, 150),
  silence(1),
);
const melody = joined(...[220, 262, 330, 294].map((hertz) => tone(0.6, hertz, { amplitude: 0.025 })));
const pausesIn = async (samples) => pausesBetween(findSpeech(await measureFrames(mono(samples))));

test.each([
  ["silence", speech],
  ["silence, 50 dB quieter", speech.map((sample) => sample / 316)],
  ["noise 15 dB down", mixed(speech, noise(3, 0.04))],
  ["music", mixed(speech, melody)],
])("finds pauses over %s", async (_name, samples) => {
  const edges = (await pausesIn(samples)).flatMap(({ start, end }) =>
    end - start > 0.2 ? [start, end] : [],
  );
  expect(edges).toHaveLength(4);
  for (const [index, truth] of [3, 3.5, 5.5, 8.5].entries())
    expect(Math.abs(edges[index] - truth)).toBeLessThan(0.1);
});

test("a sting as loud as the speech is part of the pause", async () => {
  const sting = melody.map((sample) => sample * 6);
  const pauses = await pausesIn(joined(phrase(2, 120), silence(0.4), sting, silence(0.4), phrase(2, 120)));
  expect(pauses).toHaveLength(1);
  expect(pauses[0].end).toBeCloseTo(5.2, 1);
});

test("a speaker 25 dB quieter than the last is still speech", async () => {
  const quiet = phrase(3, 200, { amplitude: 0.011 });
  const stretches = findSpeech(await measureFrames(mono(joined(phrase(3, 120), silence(1), quiet))));
  expect(stretches.at(-1).end).toBeCloseTo(7, 0);
  expect(stretches.find(({ start }) => start > 3).start).toBeLessThan(4.3);
});

test.each([
  ["nothing", silence(0)],
  ["silence", silence(5)],
  ["noise", noise(5, 0.2)],
  ["a hum", tone(5, 100)],
])("%s holds no speech", async (_name, samples) => {
  expect(findSpeech(await measureFrames(mono(samples)))).toEqual([]);
});

test("measures a known reset", async () => {
  const frames = await measureFrames(
    mono(joined(phrase(2, 100, { amplitude: 0.1 }), silence(1), phrase(2, 150))),
  );
  const [{ semitones, pitch, intensityDb }] = measureResets(frames, findSpeech(frames), {
    windowSeconds: [1],
  });
  expect(semitones.after[0] - semitones.before[0]).toBeCloseTo(12 * Math.log2(1.5), 0);
  expect(intensityDb.after[0] - intensityDb.before[0]).toBeCloseTo(6, 0);
  expect(pitch.after[0]).toBeCloseTo(-pitch.before[0], 1);
});

test("tells two voices apart, knows the first again, and normalises each by itself", async () => {
  const turn = (voice) => joined(...Array(4).fill(joined(voice, silence(0.4))));
  const low = turn(phrase(2, 110));
  const high = turn(phrase(2, 210, { harmonics: [1, 2, 6, 9] }));
  const frames = await measureFrames(mono(joined(low, high, low)));
  const stretches = findSpeech(frames);
  const { speakerOf } = findSpeakers(frames, stretches);
  expect([...speakerOf]).toEqual([0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0]);
  const [{ pitch, semitones }] = measureResets(frames, stretches, { windowSeconds: [2], speakerOf });
  expect(semitones.after[3] - semitones.before[3]).toBeGreaterThan(10);
  expect(Math.abs(pitch.after[3] - pitch.before[3])).toBeLessThan(0.2);
});
