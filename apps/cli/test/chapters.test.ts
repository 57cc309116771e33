import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, type TestContext, test, vi } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { needProgram } from "../../../testing/programs.ts";
import { REFERENCE, resultAt, SECONDS, SRT, STARTS, TEXT, TITLES, WAV } from "./bulletin.ts";
import { BIN, expectRefusal, ffmpeg, ffprobe, outputOf, storyseam } from "./running.ts";

const LEAD = 0.25;
const MARKS = STARTS.map((start) => Math.max(0, start - LEAD));
const COVER_OPTIONS = {
  mp3: "-i cover.png -map 0 -map 1 -c:v copy",
  m4b: "-i cover.png -map 0 -map 1 -c:v copy -disposition:v attached_pic",
  mkv: "-attach cover.png -metadata:s:t mimetype=image/png -c:a flac",
};

/** A folder with the bulletin as `a.<extension>`, with an artist and a cover. */
function encodedBulletin(context: TestContext, extension: string): string {
  needProgram(context, "ffmpeg");
  const folder = scratchFolder({ "source.wav": WAV, "marks.json": REFERENCE });
  ffmpeg(folder, "-f lavfi -i color=red:s=16x16 -frames:v 1 cover.png");
  const cover = readFileSync(join(folder, "cover.png"));
  const block = Buffer.concat([Buffer.from("\0\0\0\x03\0\0\0\x09image/png"), Buffer.alloc(24), cover]);
  block.writeUInt32BE(cover.length, 37);
  const options =
    COVER_OPTIONS[extension] ?? `-metadata:s:a METADATA_BLOCK_PICTURE=${block.toString("base64")}`;
  ffmpeg(folder, `-i source.wav ${options} -metadata artist=播音员 a.${extension}`);
  return folder;
}

test.for(["mp3", "m4b", "ogg", "mkv"])(
  "embed puts chapters into %s and keeps all else",
  (extension, context) => {
    const folder = encodedBulletin(context, extension);
    const [audio, once, twice] = ["a", "once", "twice"].map((stem) => `${stem}.${extension}`);
    const programs = { ffmpeg: extension !== "mp3" };
    outputOf(folder, `embed ${audio} --stories marks.json --out ${once}`, programs);
    outputOf(folder, `embed ${once} --stories ${once} --out ${twice}`, programs);

    const { chapters, format, streams } = ffprobe(folder, twice);
    expect(chapters.map(({ tags }) => tags.title)).toEqual(TITLES);
    expect(chapters.map(({ start_time }) => Number(start_time))).toEqual(
      MARKS.map((mark) => expect.closeTo(mark, 2)),
    );
    expect(Object.values({ ...format.tags, ...streams[0].tags })).toContain("播音员");
    expect(streams.filter(({ disposition }) => disposition.attached_pic)).toHaveLength(1);
    const packets = (file: string) => ffmpeg(folder, `-i ${file} -map 0:a -map 0:v -c copy -f streamhash -`);
    expect(packets(twice)).toBe(packets(audio));
  },
);

test.for(["mp3", "m4b", "ogg", "mkv"])("%s takes 300 chapters", (extension, context) => {
  const folder = encodedBulletin(context, extension);
  writeFileSync(join(folder, "many.json"), resultAt(Array.from({ length: 300 }, (_, at) => at * 0.19)));
  outputOf(folder, `embed a.${extension} --stories many.json --out many.${extension}`, { ffmpeg: true });
  expect(ffprobe(folder, `many.${extension}`).chapters).toHaveLength(300);
});

test("embed names a data track that it cannot copy, but not a timecode or old chapters", (context) => {
  const folder = encodedBulletin(context, "m4b");
  ffmpeg(folder, "-i source.wav -f lavfi -i color=s=16x16:r=25:d=1 -c:v mpeg4 -timecode 01:00:00:00 a.mov");
  const embed = (from: string, to: string) =>
    storyseam(folder, `embed ${from} --stories marks.json --out ${to}`, { ffmpeg: true }).stderr;
  expect(embed("a.mov", "b.mov") + embed("b.mov", "c.mov")).not.toContain("warning");
  expect(ffprobe(folder, "c.mov").streams.map((stream) => stream.codec_tag_string)).toContain("tmcd");
  const telemetry = readFileSync(join(folder, "a.mov"), "latin1").replaceAll("tmcd", "gpmd");
  writeFileSync(join(folder, "camera.mov"), telemetry, "latin1");
  expect(embed("camera.mov", "d.mov")).toContain("warning: d.mov: ffmpeg could not copy a data track (gpmd)");
});

test("embed neither converts nor overwrites its input", (context) => {
  const folder = encodedBulletin(context, "mp3");
  const embed = (rest: string) => storyseam(folder, `embed --stories marks.json --force ${rest}`);
  expectRefusal(embed("a.mp3 --out a.mp3"), 1, /a\.mp3: this is an input/);
  expectRefusal(embed("a.mp3 --out b.m4a"), 1, /b\.m4a: the audio is copied, not converted/);
  expectRefusal(embed("source.wav --out b.wav"), 1, /source\.wav: chapters go into MP3/);
});

test("split cuts WAV to the sample, with a transcript for each piece", () => {
  const folder = scratchFolder({ "a.wav": WAV, "a.srt": SRT, "marks.json": REFERENCE });
  const paths = outputOf(folder, "split a.wav --stories marks.json --out pieces").trimEnd().split("\n");
  const stems = ["01-新闻联播", "02-R-D-x-1-2-q", "03-1-1"];
  expect(paths).toEqual(stems.flatMap((stem) => [`pieces/${stem}.wav`, `pieces/${stem}.vtt`]));
  const sounds = stems.map((stem) => readFileSync(join(folder, `pieces/${stem}.wav`)).subarray(44));
  expect(Buffer.concat(sounds).equals(WAV.subarray(44))).toBe(true);
  expect(JSON.parse(outputOf(folder, ["inspect", paths[0], "--format", "json"])).seconds).toBeCloseTo(
    MARKS[1],
    3,
  );
  expect(readFileSync(join(folder, paths[3]), "utf8")).toMatch(
    /^WEBVTT\n\n00:00:00\.250 --> 00:00:03\.250\nThe central bank/,
  );
});

test.for(["mp3", "m4b", "ogg"])(
  "split copies %s from just before each story's speech",
  (extension, context) => {
    const folder = encodedBulletin(context, extension);
    const [, piece] = outputOf(folder, `split a.${extension} --stories marks.json --out pieces`, {
      ffmpeg: true,
    }).split("\n");
    const { format, streams } = ffprobe(folder, piece);
    expect(streams[0].codec_name).toBe(ffprobe(folder, `a.${extension}`).streams[0].codec_name);
    expect(Math.abs(format.duration - (MARKS[2] - MARKS[1]))).toBeLessThan(0.15);
    const frames = JSON.parse(outputOf(folder, ["prosody", piece, "--format", "json"], { ffmpeg: true }));
    expect(Math.abs(frames.find(({ intensity }) => intensity > 60).time - LEAD)).toBeLessThan(0.1);
  },
);

test("Ctrl-C leaves no file and no ffmpeg", async (context) => {
  const folder = encodedBulletin(context, "mp3");
  // Decodes as ffmpeg does, but stalls half-way through writing a file.
  const stalling = `#!/bin/sh
for last; do :; done
[ "$last" = pipe:1 ] && PATH="$REAL_PATH" exec ffmpeg "$@"
echo half > "\${last#file:}"; echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 60`;
  writeFileSync(join(folder, "ffmpeg"), stalling, { mode: 0o755 });
  const env = { ...process.env, REAL_PATH: process.env.PATH, PATH: folder + delimiter + process.env.PATH };
  const child = spawn(
    process.execPath,
    [BIN, ..."split a.mp3 --stories marks.json --out pieces".split(" ")],
    { cwd: folder, env },
  );
  await vi.waitUntil(() => existsSync(join(folder, "pid")), { timeout: 30_000 });
  child.kill("SIGINT");
  await once(child, "close");
  expect(readdirSync(join(folder, "pieces"))).toEqual([]);
  const pid = Number(readFileSync(join(folder, "pid"), "utf8"));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), { timeout: 30_000 });
});

test("snap moves show notes to the speech, and keeps their titles", () => {
  const folder = scratchFolder({ "a.wav": WAV, "notes.txt": "00:00 Rain\n00:19 Rates\n00:39 Football\n" });
  expect(JSON.parse(outputOf(folder, "snap a.wav --stories notes.txt --format json")).stories).toMatchObject([
    { start: 0, title: "Rain" },
    { start: expect.closeTo(STARTS[1], 1), title: "Rates" },
    { start: expect.closeTo(STARTS[2], 1), end: expect.closeTo(SECONDS), title: "Football" },
  ]);
});

test("split aligns a transcript without times, and shares it out among the pieces", () => {
  const folder = scratchFolder({ "news.wav": WAV, "news.txt": TEXT, "news.ref.json": REFERENCE });
  const written = outputOf(folder, "split news.wav --stories news.ref.json --out pieces").trim().split("\n");
  const texts = written
    .filter((path) => path.endsWith(".vtt"))
    .map((path) => readFileSync(join(folder, path), "utf8"));
  expect(texts.map((text) => /valley|bank|football/.exec(text)?.[0])).toEqual(["valley", "bank", "football"]);
});
