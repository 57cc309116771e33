import { join } from "node:path";
import { StoryseamError, seededRandom } from "@storyseam/core";
import fc from "fast-check";
import { describe, expect, onTestFinished, type TestContext, test, vi } from "vitest";
import { scratchFolder } from "../../../../testing/folders.ts";
import { needProgram } from "../../../../testing/programs.ts";
import {
  collect,
  encode,
  ffmpegSamples,
  id3Tag,
  inPieces,
  largestDifference,
  ShortenWriter,
  shortenedPcm,
  sphereFile,
  sweep,
  wavFile,
} from "../node/test-fixtures.ts";
import { crcOf, crcTable } from "./crc.ts";
import { decodeAudio } from "./decode-audio.ts";
import { looksLikeAudio } from "./formats.ts";

const decode = (bytes: Uint8Array, sizes?: number[]) =>
  collect((onWarning) => decodeAudio(inPieces(bytes, sizes), { onWarning }));
const integers = async (bytes: Uint8Array) => Array.from((await decode(bytes)).samples, (x) => x * 32768);

function encoded(context: TestContext, name: string, args = "", seconds = 1) {
  needProgram(context, "ffmpeg");
  return encode(scratchFolder(), name, `${sweep(seconds)} ${args}`);
}

describe("samples agree with ffmpeg's, in time and level", () => {
  test.for<[name: string, args: string, tolerance: number]>([
    ...["u8", "s16le", "s24le", "s32le", "f32le", "f64le", "mulaw", "alaw"].map(
      (codec): [string, string, number] => ["a.wav", `-c:a pcm_${codec}`, 2e-7],
    ),
    ["a.wav", "-rf64 always", 0],
    ["a.wav", "-ac 6", 0],
    ["a.wav", "-c:a adpcm_ms", 1e-3],
    // ffmpeg multiplies where the standard shifts and adds.
    ["a.wav", "-c:a adpcm_ima_wav", 1e-2],
    ["a.mp3", "-ar 44100", 1e-4],
    ["a.mp3", "-ar 16000 -ac 1 -q:a 5", 1e-4],
    ["a.mp3", "-ar 8000 -write_xing 0", 1e-4],
    ["a.mp2", "", 1e-3],
    ["a.ogg", "-c:a libvorbis", 1e-4],
    ["a.opus", "", 1e-3],
    ["a.oga", "-c:a flac", 1e-4],
    ["a.flac", "-sample_fmt s16", 1e-4],
    ["a.flac", "-sample_fmt s32 -ar 11025 -ac 1", 1e-4],
  ])("%s %s", async ([name, args, tolerance], context) => {
    // Over a second, since ffmpeg drops the end of a Vorbis file that has only one page of audio.
    const { path, bytes } = encoded(context, name, args, 1.5);
    const { samples, warnings } = await decode(bytes);
    expect(largestDifference(samples, ffmpegSamples(path))).toBeLessThanOrEqual(tolerance);
    expect(warnings).toEqual([]);
    expect(looksLikeAudio(bytes.subarray(0, 16384))).toBe(true);
  });

  test("shortened SPHERE, with every predictor", async (context) => {
    needProgram(context, "ffmpeg");
    const bytes = shortenedPcm(seededRandom(1), 30);
    const { samples, warnings } = await decode(bytes);
    expect(samples).toEqual(ffmpegSamples(join(scratchFolder({ "a.sph": bytes }), "a.sph")));
    expect(warnings).toEqual([]);
  });
});

describe("WAV", () => {
  const data = Int16Array.of(1, -2, 300);
  const oddChunk = Buffer.from("note\x03\0\0\0abc\0");

  test.for([
    { before: oddChunk, after: oddChunk },
    { before: oddChunk.subarray(0, -1) },
    { dataSize: 0 },
    { dataSize: 0xffffffff },
    { dataSize: 0x7ffff000 },
  ])("finds just the samples, case %#", async (fields) => {
    expect(await integers(wavFile(data, fields))).toEqual([...data]);
    expect((await decode(wavFile(data, fields))).warnings).toEqual([]);
  });

  test("reads big-endian RIFX", async () => {
    expect(await integers(wavFile(Buffer.of(1, 2, 0xff, 0xfe), { marker: "RIFX" }))).toEqual([258, -2]);
    expect(await integers(wavFile(Buffer.of(0xff, 0xfe, 0x80), { marker: "RIFX", bits: 24 }))).toEqual([
      -1.5,
    ]);
  });

  test("hands over 16-bit samples without copying them", async () => {
    const bytes = new Uint8Array(wavFile(new Int16Array(300_000)));
    const whole = (async function* () {
      yield bytes;
    })();
    const { value } = await decodeAudio(whole)[Symbol.asyncIterator]().next();
    expect(value.samples).toBeInstanceOf(Int16Array);
    expect(value.samples.buffer === bytes.buffer).toBe(true);
  });

  test("turns samples that are not finite into silence", async () => {
    const doubles = Float64Array.of(0.5, Number.NaN, -Infinity, 1e300);
    expect([...(await decode(wavFile(doubles, { tag: 3, bits: 64 }))).samples]).toEqual([0.5, 0, 0, 0]);
  });

  test("reads a cut file as far as it goes, and says where", async () => {
    const { seconds, warnings } = await decode(wavFile(new Int16Array(12_000), { dataSize: 16_000 * 3725 }));
    expect(seconds).toBe(1.5);
    expect(warnings).toEqual(["the audio is cut short at 0:01.5 of 1:02:05.0; read as far as it goes"]);
  });

  test.for<[Uint8Array, RegExp]>([
    [Buffer.alloc(0), /empty/],
    [Buffer.from("Good evening."), /not audio/],
    [wavFile(data).subarray(0, 30), /ends before its first sample/],
    [wavFile(Buffer.alloc(0)), /no audio samples/],
    [wavFile(Buffer.alloc(0), { after: oddChunk }), /no audio samples/],
    [wavFile(data, { sampleRate: 999 }), /999 Hz/],
    [wavFile(data, { sampleRate: 768_001 }), /768001 Hz/],
    [wavFile(data, { channels: 65 }), /65 channels/],
    [wavFile(data, { dataSize: 16_000 * 25 * 3600 }), /24 hours/],
    [wavFile(data, { before: Buffer.from("LIST\0\0\0\x70") }), /chunk claims/],
    [wavFile(data, { tag: 0x31 }), /WAV with codec 0x31 needs ffmpeg/],
    [sphereFile(Buffer.alloc(8), ["sample_coding -s4 pculaw"]), /pculaw/],
  ])("refusal %#", async ([bytes, cause]) => {
    await expect(decode(bytes)).rejects.toThrow(StoryseamError);
    await expect(decode(bytes)).rejects.toThrow(cause);
  });

  test("stops an endless stream at 24 hours, and closes it", async () => {
    let closed = false;
    async function* endless() {
      try {
        yield wavFile(data, { dataSize: 0xffffffff, sampleRate: 1000 });
        for (const silence = new Uint8Array(1 << 20); ; ) yield silence;
      } finally {
        closed = true;
      }
    }
    await expect(async () => {
      for await (const _ of decodeAudio(endless()));
    }).rejects.toThrow(/24 hours/);
    expect(closed).toBe(true);
  });
});

describe("SPHERE", () => {
  test.for<[string, number[]]>([
    ["sample_byte_format -s2 01", [0x0201, 0x55 - 0x100]],
    ["sample_byte_format -s2 10", [0x0102, 0x55ff]],
    ["sample_coding -s4 ulaw", [-31100, -30076, -716, 0]],
    ["sample_coding -s4 alaw", [-5248, -6016, -8, 848]],
  ])("%s", async ([line, expected]) => {
    expect(await integers(sphereFile(Buffer.of(1, 2, 0x55, 0xff), [line]))).toEqual(expected);
  });

  test("accepts a count of both channels' samples, but no other shortfall", async () => {
    const counted = (count: number) =>
      decode(sphereFile(Buffer.alloc(400), ["channel_count -i 2", `sample_count -i ${count}`]));
    expect((await counted(200)).warnings).toEqual([]);
    expect((await counted(150)).warnings).toHaveLength(1);
  });

  test.for([
    { type: 8, shift: 0, values: [0, 1, -1, -2], codes: [255, 254, 127, 126] },
    { type: 0, shift: 0, values: [127, -1, -127, -128], codes: [128, 126, 0, 127] },
    { type: 0, shift: 6, values: [1, 2, 8, -1], codes: [219, 205, 175, 91] },
  ])("shortened mu-law of type $type, shifted by $shift", async ({ type, shift, values, codes }) => {
    const writer = new ShortenWriter({ type, channels: 1, blockFrames: 4 });
    writer.unsigned(6, 2).unsigned(shift, 2).unsigned(0, 2).unsigned(4, 3).signed(values, 4);
    expect(await integers(writer.toSphere(["sample_coding -s27 ulaw,embedded-shorten-v2.00"]))).toEqual(
      await integers(sphereFile(Buffer.from(codes), ["sample_coding -s4 ulaw"])),
    );
  });

  test("reads a long shortened file that is cut as far as it goes", async () => {
    const bytes = shortenedPcm(seededRandom(2), 8000);
    const [whole, cut] = [await decode(bytes), await decode(bytes.subarray(0, -5000))];
    expect(whole.warnings).toEqual([]);
    expect(cut.warnings).toEqual([expect.stringMatching(/cut short at 1:03\.\d of 1:04\.0/)]);
    expect(largestDifference(cut.samples, whole.samples.subarray(0, cut.samples.length))).toBe(0);
  });
});

describe("tags and joins", () => {
  const lastTag = Buffer.from("TAG".padEnd(128));

  test("an MP3 is the same inside tags and junk, even cover art that holds frames", async (context) => {
    const { bytes } = encoded(context, "a.mp3", "-id3v2_version 0");
    const art = id3Tag(Buffer.concat(Array(80).fill(bytes)));
    const wrapped = await decode(
      Buffer.concat([art, Buffer.alloc(999, "\xff\xfbjunk", "latin1"), bytes, lastTag]),
    );
    expect(largestDifference(wrapped.samples, (await decode(bytes)).samples)).toBe(0);
    expect(wrapped.warnings).toEqual([]);
  });

  test("a FLAC file is whole inside ID3 tags", async (context) => {
    const { bytes } = encoded(context, "a.flac");
    const { seconds, warnings } = await decode(Buffer.concat([id3Tag(Buffer.alloc(50)), bytes, lastTag]));
    expect({ seconds, warnings }).toEqual({ seconds: 1, warnings: [] });
  });

  test.for([
    ["a.mp3", "-ac 1"],
    ["a.ogg", ""],
    ["a.opus", ""],
  ])("joined files are read to the end: %s %s", async ([name, args], context) => {
    const parts = [encoded(context, name).bytes, encoded(context, name, args).bytes];
    const { seconds, warnings } = await decode(Buffer.concat(parts));
    expect(Math.abs(seconds - 2)).toBeLessThan(0.08);
    expect(warnings).toEqual([]);
  });

  test("a change of rate is refused rather than misread", async (context) => {
    const parts = [encoded(context, "a.mp3").bytes, encoded(context, "a.mp3", "-ar 16000").bytes];
    await expect(decode(Buffer.concat(parts))).rejects.toThrow(/rate .* needs ffmpeg/);
  });
});

test.for([
  "ID3 tags explained",
  "RIFF and WAVE",
  "OggS",
  "Get free tickets",
  "G".repeat(999),
  "１月，ヰ！".repeat(999),
])("text %# does not look like audio", (text) => {
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const bytes of [Buffer.from(text), utf16, Buffer.from(utf16).swap16()]) {
    expect(looksLikeAudio(bytes)).toBe(false);
  }
});

/** Makes the page checksums fit again, so that mutations get past them to the codecs. */
function resealOggPages(bytes: Buffer): void {
  const table = crcTable(0x04c11db7, 32);
  for (let at = bytes.indexOf("OggS"); at >= 0 && at + 27 < bytes.length; ) {
    const next = bytes.indexOf("OggS", at + 27);
    const page = bytes.subarray(at, next < 0 ? undefined : next).fill(0, 22, 26);
    page.writeInt32LE(crcOf(page, table), 22);
    at = next;
  }
}

describe.for([
  ["a.wav", "-c:a pcm_s16le"],
  ["a.wav", "-c:a pcm_f32le -rf64 always"],
  ["a.wav", "-c:a adpcm_ms"],
  ["a.wav", "-c:a adpcm_ima_wav"],
  ["a.sph", ""],
  ["a.mp3", ""],
  ["a.ogg", ""],
  ["a.opus", ""],
  ["a.oga", ""],
  ["a.flac", ""],
])("properties of %s %s", ([name, args]) => {
  const fixture = (context: TestContext) =>
    name === "a.sph"
      ? shortenedPcm(seededRandom(3), 20)
      : encoded(context, name, `-ar 16000 ${args}`, 0.6).bytes;

  test("any chunking gives the same samples", async (context) => {
    const bytes = fixture(context);
    const whole = await decode(bytes, [bytes.length]);
    const sizes = fc.array(fc.integer({ min: 1, max: 3000 }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(sizes, async (pieces) => {
        expect(largestDifference((await decode(bytes, pieces)).samples, whole.samples)).toBe(0);
      }),
      { seed: 1, numRuns: 10, examples: [[[1]]] },
    );
  });

  test("mutated bytes give finite samples or our own error, and print nothing", async (context) => {
    const original = fixture(context);
    const printers = (["log", "warn", "error"] as const).map((method) => vi.spyOn(console, method));
    onTestFinished(() => void vi.restoreAllMocks());
    const place = fc.oneof(fc.nat(120), fc.nat(1100), fc.nat(original.length - 1));
    const edits = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(edits, fc.option(place, { freq: 2 }), async (changes, cut) => {
        const bytes = Buffer.from(original);
        for (const [at, value] of changes) bytes[at] = value;
        resealOggPages(bytes);
        const result = await decode(bytes.subarray(0, cut ?? undefined)).catch((error: Error) => error);
        if (result instanceof Error) {
          if (!(result instanceof StoryseamError)) throw result;
          expect(result.message).not.toContain("\n");
        } else {
          expect(result.samples.every(Number.isFinite)).toBe(true);
          expect(result.warnings.length).toBeLessThanOrEqual(1);
        }
      }),
      { seed: 2, numRuns: 100 },
    );
    for (const printer of printers) expect(printer).not.toHaveBeenCalled();
  });
});
