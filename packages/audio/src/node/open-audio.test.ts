import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { join, relative } from "node:path";
import { StoryseamError } from "@storyseam/core";
import { afterEach, describe, expect, type TestContext, test, vi } from "vitest";
import { scratchFolder } from "../../../../testing/folders.ts";
import { needProgram } from "../../../../testing/programs.ts";
import { ffmpegInput, runFfmpeg } from "./ffmpeg.ts";
import { describeAudio, type OpenAudioOptions, openAudio } from "./open-audio.ts";
import type { AudioSource } from "./source.ts";
import { collect, encode, inPieces, largestDifference, sweep, wavFile } from "./test-fixtures.ts";

// The real spawn, watched, so that tests can see what became of each child.
vi.mock("node:child_process", { spy: true });
afterEach(() => {
  vi.unstubAllEnvs();
  vi.clearAllMocks();
});

const PICTURE = "-f lavfi -i color=s=32x32:r=5:d=3";
const read = (source: AudioSource, options: OpenAudioOptions = {}) =>
  collect((onWarning) => openAudio(source, { ...options, onWarning }));
const saved = (bytes: Uint8Array | string, name = "audio") => join(scratchFolder({ [name]: bytes }), name);
const children = () => vi.mocked(spawn).mock.results.map(({ value }) => value);

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container where nothing reaps orphans, a dead one stays listed as a zombie.
    return process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

function made(context: TestContext, name: string, args: string) {
  needProgram(context, "ffmpeg");
  return encode(scratchFolder(), name, args);
}

test("reads a WAV of many buffers directly, with rising progress", async () => {
  const data = Int16Array.from({ length: 900_000 }, (_, i) => i * 7);
  const fractions: number[] = [];
  const { samples } = await read(saved(wavFile(data)), {
    onProgress: (fraction) => fractions.push(fraction),
  });
  expect(
    largestDifference(
      samples.map((x) => x * 32768),
      data,
    ),
  ).toBe(0);
  expect(fractions.length).toBeGreaterThan(3);
  expect(fractions).toEqual(fractions.toSorted());
  expect(fractions.at(-1)).toBe(1);
  expect(children()).toEqual([]);
});

test("refuses a WAV of unstated length that is past 24 hours, before its first chunk", async () => {
  const path = saved(wavFile(Buffer.alloc(2), { dataSize: 0xffffffff, sampleRate: 1000 }));
  truncateSync(path, 25 * 3600 * 2000);
  await expect(openAudio(path)[Symbol.asyncIterator]().next()).rejects.toThrow(/24 hours/);
});

test("names the cause for a missing file, a folder, an empty file and text", async () => {
  const folder = scratchFolder({ "empty.mp3": "", "text.mp3": "Good evening.\n".repeat(500) });
  const causes = { "none.mp3": /no such file/, ".": /folder/, "empty.mp3": /empty/, "text.mp3": /not audio/ };
  for (const [name, cause] of Object.entries(causes)) {
    const error = await read(join(folder, name)).catch((reason) => reason);
    expect(error).toBeInstanceOf(StoryseamError);
    expect(error.message).toMatch(cause);
  }
});

const READ_WITHOUT_FFMPEG = [
  ["a.mp3", ""],
  ["a.mp3", "-write_xing 0"],
  ["a.ogg", ""],
  ["a.opus", ""],
  ["a.flac", ""],
];

describe.for(READ_WITHOUT_FFMPEG)("with and without ffmpeg, %s %s", ([name, args]) => {
  const both = (bytes: Uint8Array) =>
    Promise.all([true, false].map((ffmpeg) => read(saved(bytes), { ffmpeg })));

  test("gives the same signal and no warning", async (context) => {
    const [outside, inside] = await both(made(context, name, `${sweep(2)} ${args}`).bytes);
    expect(children()).toHaveLength(1);
    expect(largestDifference(outside.samples, inside.samples)).toBeLessThan(1e-3);
    expect([...outside.warnings, ...inside.warnings]).toEqual([]);
  });

  test("says where it is cut, and where it is damaged", async (context) => {
    const { bytes } = made(context, name, `${sweep(7)} ${args}`);
    const middle = (bytes.length >> 1) + 7;
    for (const { seconds, warnings } of await both(bytes.subarray(0, middle))) {
      expect(Math.abs(seconds - 3.2)).toBeLessThan(1.3);
      expect(warnings).toEqual([expect.stringContaining(`cut short at 0:0${seconds.toFixed(1)}`)]);
    }
    for (const { seconds, warnings } of await both(bytes.fill(0, middle, middle + 1000))) {
      expect(seconds).toBeGreaterThan(4.5);
      expect(warnings).toEqual([expect.stringMatching(/damaged near 0:0[23]/)]);
    }
  });
});

test("junk before an MP3 does not cost ffmpeg the gapless information", async (context) => {
  const { bytes } = made(context, "a.mp3", `${sweep(1)} -id3v2_version 0`);
  expect((await read(saved(Buffer.concat([Buffer.alloc(777, "junk"), bytes])))).seconds).toBe(1);
});

test("the rate is a hint for decoding, and a description gives the file's own", async (context) => {
  const { path } = made(context, "a.opus", sweep(2));
  for (const ffmpeg of [true, false]) {
    const { sampleRate, seconds } = await read(path, { ffmpeg, sampleRate: 16000 });
    expect({ sampleRate, seconds }).toEqual({ sampleRate: 16000, seconds: 2 });
    expect(await describeAudio(path, { ffmpeg })).toEqual({ seconds: 2, sampleRate: 48000, channels: 2 });
  }
});

describe.for([...READ_WITHOUT_FFMPEG, ["a.m4a", "-movflags faststart"], ["a.webm", ""]])(
  "the description of %s %s",
  ([name, args]) => {
    async function described(bytes: Uint8Array) {
      const path = saved(bytes);
      const warnings: string[] = [];
      let shareDecoded = 0;
      const { seconds } = await describeAudio(path, {
        onWarning: (warning) => warnings.push(warning),
        onProgress: (fraction) => (shareDecoded = fraction),
      });
      const decoded = await read(path);
      expect(Math.abs(seconds - decoded.seconds)).toBeLessThan(0.03);
      expect(warnings).toEqual(decoded.warnings);
      return { shareDecoded, warnings };
    }

    test("is what decoding gives, but only a broken file is decoded", async (context) => {
      const { bytes } = made(context, name, `${sweep(7)} ${args}`);
      expect(await described(bytes)).toEqual({ shareDecoded: 0, warnings: [] });
      const middle = (bytes.length >> 1) + 7;
      expect((await described(bytes.subarray(0, middle))).warnings).toHaveLength(1);
      if (/mp3|ogg|opus/.test(name)) await described(Buffer.concat([bytes, bytes]));
      // In MP4 and FLAC, damage can lie wholly inside a packet, where only decoding finds it.
      if (!/m4a|flac/.test(name)) await described(bytes.fill(0, middle, middle + 3000));
    });
  },
);

test("where ffmpeg is missing, MP3 is still read and M4A says what to install", async (context) => {
  const [mp3, m4a] = ["a.mp3", "a.m4a"].map((name) => made(context, name, sweep(1)).path);
  vi.stubEnv("PATH", scratchFolder());
  expect((await read(mp3)).seconds).toBe(1);
  await expect(read(m4a)).rejects.toThrow(/M4A.* needs ffmpeg: install it/);
});

describe("through ffmpeg", () => {
  test.for(["-i 新闻 联播.flac", "pipe:0", "concat:a|b%d.flac"])(
    "opens a file named %s",
    async (name, context) => {
      const path = saved(made(context, "a.flac", sweep(1)).bytes, name);
      expect((await read(relative(".", path))).seconds).toBe(1);
      expect(ffmpegInput(name).at(-1)).toBe(`file:${join(process.cwd(), name)}`);
    },
  );

  test("reads an MP4 with its index at the end from a stream too, and leaves no copy", async (context) => {
    const { path, bytes } = made(context, "a.m4a", sweep(8));
    expect(bytes.indexOf("moov")).toBeGreaterThan(100_000);
    const temporary = scratchFolder();
    vi.stubEnv("TMPDIR", temporary);
    const fractions: number[] = [];
    const piped = await read(inPieces(bytes), { onProgress: (fraction) => fractions.push(fraction) });
    expect(piped.seconds).toBeCloseTo(8, 1);
    expect(largestDifference(piped.samples, (await read(path)).samples)).toBe(0);
    expect(fractions.some((fraction) => fraction > 0.2 && fraction < 0.8)).toBe(true);
    expect(readdirSync(temporary)).toEqual([]);
  });

  test("warns of a cut M4A", async (context) => {
    const { bytes } = made(context, "a.m4a", `${sweep(5)} -movflags faststart`);
    const { warnings } = await read(saved(bytes.subarray(0, bytes.length >> 1)));
    expect(warnings).toEqual([expect.stringMatching(/cut short at 0:02\.\d of 0:05\.0/)]);
  });

  test.for([
    ["a.mp4", `${sweep(1)} ${PICTURE} -c:v mpeg4`, 1],
    ["a.mp3", `${sweep(1)} -f lavfi -i color=s=32x32:r=1:d=1 -map 0 -map 1 -c:v png`, 1],
    ["late.mkv", `${PICTURE} -itsoffset 1.5 ${sweep(1)} -c:v mpeg4 -c:a flac`, 2.5],
  ] as const)(
    "passes over the pictures in %s and keeps the player's times",
    async ([name, args, length], context) => {
      const { seconds, warnings } = await read(made(context, name, args).path);
      expect(seconds).toBeCloseTo(length, 1);
      expect(warnings).toEqual([]);
    },
  );

  test("refuses a video without sound, and a rate out of range", async (context) => {
    await expect(read(made(context, "a.mp4", `${PICTURE} -c:v mpeg4`).path)).rejects.toThrow(
      /no sound track/,
    );
    const { path } = made(context, "a.aiff", `${sweep(1)} -ar 500`);
    await expect(read(path, { sampleRate: 16000 })).rejects.toThrow(/500 Hz/);
  });

  test.for([
    ["list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.mp3\n#EXT-X-ENDLIST\n"],
    ["list.mp3", "ffconcat version 1.0\nfile other.mp3\n"],
  ])("does not follow the playlist %s", async ([name, text], context) => {
    const folder = scratchFolder({ [name]: text, "other.mp3": made(context, "a.mp3", sweep(1)).bytes });
    await expect(read(join(folder, name))).rejects.toThrow(/playlist/);
    // A playlist that we fail to recognise must be stopped by ffmpeg's whitelist.
    await expect(async () => {
      for await (const _ of runFfmpeg([...ffmpegInput(join(folder, name)), "-f", "wav", "pipe:1"]));
    }).rejects.toThrow(/whitelist/);
  });
});

describe("stopping", () => {
  const long = (context: TestContext) => made(context, "a.flac", "-f lavfi -i anullsrc=d=120").path;

  test.for(["return", "abort"])("ffmpeg is gone after an early %s", async (how, context) => {
    const controller = new AbortController();
    const chunks = openAudio(long(context), { signal: controller.signal })[Symbol.asyncIterator]();
    await chunks.next();
    if (how === "return") await chunks.return?.();
    else {
      controller.abort(new Error("enough"));
      await expect(chunks.next()).rejects.toThrow("enough");
    }
    expect(children().map((child) => child.signalCode)).toEqual(["SIGKILL"]);
  });

  test.for(["SIGINT", "SIGKILL"])(
    "ffmpeg ended by %s is an error, not a short recording",
    async (signal, context) => {
      const onProgress = vi.fn().mockImplementationOnce(() => children()[0].kill(signal));
      await expect(read(long(context), { onProgress })).rejects.toThrow(/ffmpeg was stopped/);
    },
  );

  test("an abort ends the wait on a stalled stream", async () => {
    const controller = new AbortController();
    async function* stalled() {
      yield Buffer.from("RIFF");
      setImmediate(() => controller.abort(new Error("enough")));
      await new Promise(() => {});
    }
    await expect(read(stalled(), { signal: controller.signal })).rejects.toThrow("enough");
  });

  test("ffmpeg does not outlive a parent that is interrupted", async (context) => {
    needProgram(context, "ffmpeg");
    // This ffmpeg writes to no pipe of its parent's, so nothing else would end it for a minute.
    const output = join(scratchFolder(), "out.wav");
    const script = `
      import { createRequire, syncBuiltinESMExports } from "node:module";
      const processes = createRequire(import.meta.url)("node:child_process");
      const { spawn } = processes;
      let child;
      processes.spawn = (...args) => (child = spawn(...args));
      syncBuiltinESMExports();
      const { runFfmpeg } = await import(${JSON.stringify(new URL("ffmpeg.ts", import.meta.url).href)});
      const args = ["-re", "-f", "lavfi", "-i", "anullsrc=d=60", ${JSON.stringify(output)}];
      const onLog = ({ text }) => text.startsWith("Output") && process.stdout.write(String(child.pid));
      for await (const _ of runFfmpeg(args, { onLog }));`;
    const flags = ["--import", "tsx", "--conditions", "storyseam-source"];
    const parent = spawn(process.execPath, [...flags, saved(script, "parent.mjs")]);
    const pid = Number(String(await once(parent.stdout, "data")));
    parent.kill("SIGINT");
    expect(await once(parent, "exit")).toEqual([null, "SIGINT"]);
    await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
  });
});
