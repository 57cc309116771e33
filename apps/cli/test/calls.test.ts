import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { CommanderError } from "commander";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { tone, wavFile } from "../../../testing/signals.ts";
import { createProgram } from "../src/program.ts";
import { REFERENCE, SECONDS, SRT, TITLES, WAV } from "./bulletin.ts";
import { BIN, expectRefusal, outputOf, storyseam } from "./running.ts";

const COMMANDS = createProgram().commands.map((command) => ({ name: command.name(), command }));

/** Parses a call in this process, with the command's work left out, and gives all that it prints. */
function printedBy(args: string[]): string {
  let printed = "";
  const write = (text: string) => {
    printed += text;
  };
  const program = createProgram().configureOutput({ writeOut: write, writeErr: write });
  for (const command of program.commands) {
    command.configureOutput({ writeOut: write, writeErr: write }).action(() => {});
  }
  try {
    program.parse(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
  }
  return printed;
}

function examplesOf(name: string): string[][] {
  const [, examples = ""] = printedBy([name, "--help"]).split(/^Examples?:$/m);
  return [...examples.matchAll(/^ {2}storyseam (.*)/gm)].map(([, call]) => call.split(" "));
}

const mistyped = (word: string) => `${word.slice(0, -1)}q`;

test.for(COMMANDS)("$name --help has examples, and each is a valid call", ({ name }) => {
  const examples = examplesOf(name);
  expect(examples[0]?.[0]).toBe(name);
  for (const example of examples) expect(printedBy(example)).toBe("");
});

test.for(COMMANDS)("$name and each of its flags are suggested when mistyped", ({ name, command }) => {
  expect(printedBy([mistyped(name)])).toMatch(new RegExp(`Did you mean .*${name}`));
  for (const { long } of command.options) {
    expect(printedBy([...examplesOf(name)[0], mistyped(long)])).toMatch(new RegExp(`Did you mean .*${long}`));
  }
});

test.for(COMMANDS)("the manual names each flag of $name", ({ name, command }) => {
  const manual = readFileSync(new URL("../../../docs/cli.md", import.meta.url), "utf8");
  expect(manual).toContain(`\n## ${name}\n`);
  expect(command.options.map(({ long }) => long).filter((flag) => !manual.includes(flag))).toEqual([]);
});

test.for([
  ["segmnet a.wav", /Did you mean segment/],
  ["segment a.wav --cuont 3", /Did you mean --count/],
  ["segment . --qeue=redis://:secret@localhost", /'--qeue=redis:\/\/localhost'/],
  ["segment a.wav --count 2.5", /whole number/],
  ["segment a.wav --count 2 --per-hour 9", /cannot be used with/],
  ["segment a.wav --out a.xyz", /a\.xyz: the extension names no format/],
  ["segment .", /pass --out/],
  ["embed a.wav --stories a.txt", /--out/],
  ["a.wav", /put `segment` before it/],
  ["segment a.wav b.wav", /give a folder for several/],
  ["segment a.wav --out=", /--out is empty/],
  ["segment ", /name of a file or folder is empty/],
  ["segment a.wav --transcribe-language zh", /needs --transcribe with/],
  ["segment . --out all.csv", /all\.csv names a file.*--catalogue/],
  ["segment . --out results --catalogue all.xlsx", /name it \.csv/],
  ["features a.wav --out a.xlsx", /names none of csv, arff, textgrid/],
  ["split a.wav --out -", /not standard output/],
  ["train . --out -", /not standard output/],
] as const)("%s is a wrong call", ([call, message]) => {
  expectRefusal(storyseam(scratchFolder(), call), 2, message);
});

test.for([
  ["gone.mp3", /gone\.mp3: no such file/],
  ["empty.wav", /empty\.wav: the file is empty/],
  ["page.mp3", /page\.mp3: the file is not audio/],
  ["list.mp3", /list\.mp3: the file is a playlist/],
  ["live.m3u8", /live\.m3u8: this is a playlist/],
  ["broken.srt", /broken\.srt: line 4: /],
  ["a.wav --model page.mp3", /page\.mp3: .*model/],
] as const)("segment %s is refused in one line, and writes nothing", ([call, message]) => {
  const files = {
    "a.wav": WAV,
    "broken.srt": SRT.replace("00:00:06.400", "six"),
    "empty.wav": "",
    "live.m3u8": "#EXTM3U\na.wav\n",
    "list.mp3": "#EXTM3U\na.wav\n",
    "page.mp3": "Page not found",
  };
  const folder = scratchFolder(files);
  expectRefusal(storyseam(folder, `segment ${call} --out out.json`), 1, message);
  expect(readdirSync(folder).sort()).toEqual(Object.keys(files).sort());
});

test("a folder's name is refused as the file to write, and nothing is made", () => {
  const folder = scratchFolder({ "a.wav": WAV });
  expectRefusal(storyseam(folder, "prosody a.wav --out new/"), 1, /new\/: this names a folder/);
  expect(readdirSync(folder)).toEqual(["a.wav"]);
});

test("a worker's --jobs is not listed as for a folder", () => {
  expect(printedBy(["worker", "--help"])).not.toContain("For a folder");
});

test("--debug shows the stack", () => {
  expect(storyseam(scratchFolder(), "inspect gone.mp3 --debug").stderr).toMatch(/\n +at /);
});

test("inspect describes audio, transcripts and stories", () => {
  const folder = scratchFolder({ "-新 闻.WAV": WAV, "a.ref.json": REFERENCE });
  const inspect = (file: string, input?: Buffer) =>
    JSON.parse(outputOf(folder, ["inspect", file, "--format", "json"], { input }));
  expect(inspect("-新 闻.WAV")).toEqual({
    kind: "audio",
    seconds: expect.closeTo(SECONDS),
    sampleRate: 16000,
    channels: 1,
  });
  expect(inspect("-", Buffer.from(`\ufeff${SRT}`, "utf16le"))).toMatchObject({
    language: "en",
    start: 0,
    end: expect.closeTo(SECONDS - 3),
    text: expect.stringMatching(/^Heavy rain flooded the valley\.\nThe rain/),
  });
  expect(inspect("a.ref.json").titles).toEqual(TITLES);
});

test.for(["yin", "pitchfinder"])("prosody with %s has a row each 10 ms", (tracker) => {
  const csv = outputOf(".", `prosody - --tracker ${tracker}`, { input: wavFile(tone(1, 150)) });
  const [header, ...rows] = csv.trimEnd().split("\n");
  const [time, f0, intensity] = rows[50].split(",").map(Number);
  expect([header, rows.length, time]).toEqual(["time,f0,intensity", 100, 0.5]);
  expect(Math.abs(f0 - 150)).toBeLessThan(3);
  expect(Math.abs(intensity - 78.7)).toBeLessThan(1);
});

test("a reader that leaves early is no error", async () => {
  const child = spawn(process.execPath, [BIN, "prosody", "a.wav"], { cwd: scratchFolder({ "a.wav": WAV }) });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect([stderr, status]).toEqual(["", 0]);
});
