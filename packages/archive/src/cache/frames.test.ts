import { chmodSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder } from "../../../../testing/folders.ts";
import { phrase, wavFile } from "../../../../testing/signals.ts";
import { measureAudio } from "../recordings/audio.ts";
import { openRecording, readRecording } from "../recordings/read.ts";

vi.mock("../recordings/audio.ts", { spy: true });
const build = vi.hoisted(() => ({ version: "first" }));
vi.mock("@storyseam/audio", async (original) => ({
  ...(await original()),
  get FRAMES_VERSION() {
    return build.version;
  },
}));
afterEach(() => void vi.unstubAllEnvs());

const WAV = wavFile(phrase(4, 150));

function setUp(files) {
  const folder = scratchFolder(files);
  const store = join(folder, "cache/frames");
  vi.stubEnv("STORYSEAM_CACHE", join(folder, "cache"));
  const read = async (name, options = {}) => {
    vi.mocked(measureAudio).mockClear();
    const notes = [];
    const opened = await openRecording(join(folder, name), {});
    const result = await readRecording(opened, { ...options, onNote: (note) => notes.push(note) });
    return { ...result, notes, decoded: vi.mocked(measureAudio).mock.calls.length > 0 };
  };
  const entries = () => readdirSync(store).flatMap((name) => (name.length < 64 ? [] : join(store, name)));
  return { folder, store, read, entries };
}

test("the same content is decoded once under any name, and its warning is given again", async () => {
  const cut = WAV.subarray(0, 64_044);
  const { read, store, entries } = setUp({ "a.wav": cut, "b.wav": cut });
  const first = await read("a.wav");
  expect(first).toMatchObject({ decoded: true, warnings: [expect.stringContaining("cut short")] });
  const notes = first.notes.map((note) => note.replace("a.wav", "b.wav"));
  expect(await read("b.wav")).toEqual({ ...first, notes, decoded: false });
  expect([store, ...entries()].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("one changed byte that the probe misses, or another tracker, build or ffmpeg is decoded afresh", async () => {
  const { folder, read, entries } = setUp({ "a.wav": WAV, "bin/ffmpeg": "" });
  await read("a.wav");
  writeFileSync(join(folder, "a.wav"), WAV.with(10_001, WAV[10_001] ^ 64));
  expect([(await read("a.wav")).decoded, entries().length]).toEqual([true, 1]);
  expect((await read("a.wav", { tracker: "pitchfinder" })).decoded).toBe(true);
  expect((await read("a.wav", { tracker: "yin" })).decoded).toBe(false);
  build.version = "second";
  expect((await read("a.wav")).decoded).toBe(true);
  chmodSync(join(folder, "bin/ffmpeg"), 0o755);
  vi.stubEnv("PATH", join(folder, "bin"));
  expect((await read("a.wav")).decoded).toBe(true);
});

test("with the cache off, nothing is read or kept", async () => {
  const { folder, read } = setUp({ "a.wav": WAV });
  await read("a.wav", { cache: false });
  expect(readdirSync(folder)).toEqual(["a.wav"]);
  await read("a.wav");
  expect((await read("a.wav", { cache: false })).decoded).toBe(true);
});

test("a damaged entry is replaced, and a cache that cannot be written is done without", async () => {
  const { folder, read, entries } = setUp({ "a.wav": WAV });
  const first = await read("a.wav");
  const whole = readFileSync(entries()[0]);
  for (const damaged of ["", whole.subarray(0, 999), whole.with(999, whole[999] ^ 1)]) {
    writeFileSync(entries()[0], damaged);
    expect(await read("a.wav")).toEqual(first);
    expect((await read("a.wav")).decoded).toBe(false);
  }
  vi.stubEnv("STORYSEAM_CACHE", join(folder, "a.wav"));
  expect(await read("a.wav")).toEqual(first);
});

test("past its limit, the cache drops what was used longest ago, and only its own files", async () => {
  const names = Array.from({ length: 12 }, (_, at) => `${at}.wav`);
  const { read, store, entries } = setUp({
    ...Object.fromEntries(names.map((name, at) => [name, wavFile(phrase(4, 100 + at))])),
    "cache/frames/mine.txt": "mine",
  });
  utimesSync(join(store, "mine.txt"), 0, 0);
  vi.stubEnv("STORYSEAM_CACHE_MB", "0.05");
  for (const name of names) {
    await read(name);
    expect((await read("0.wav")).decoded).toBe(false);
    expect(entries().reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(50_000);
  }
  expect([(await read("11.wav")).decoded, (await read("1.wav")).decoded]).toEqual([false, true]);
  expect(readdirSync(store)).toContain("mine.txt");
});

test("a limit that is not a number of megabytes leaves the default", async () => {
  const { read, entries } = setUp({ "a.wav": WAV });
  vi.stubEnv("STORYSEAM_CACHE_MB", "0.001TB");
  await read("a.wav");
  expect(entries()).toHaveLength(1);
});
