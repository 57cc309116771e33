import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { needProgram } from "../../../testing/programs.ts";
import { joined, silence, tone, wavFile } from "../../../testing/signals.ts";
import { tonalSpeech } from "../../../testing/tonal-speech.ts";
import { REFERENCE, SRT, TEXT, WAV } from "./bulletin.ts";
import { expectRefusal, outputOf, storyseam } from "./running.ts";

/** Node decodes GB but does not encode it, so the decoder is asked for each of GB 2312's characters. */
const GB_CODES = new Map(
  Array.from({ length: 72 * 94 }, (_, at) => [0xb0 + Math.floor(at / 94), 0xa1 + (at % 94)]).map((bytes) => [
    new TextDecoder("gbk").decode(Uint8Array.from(bytes)),
    bytes,
  ]),
);
const inGb = (text) => Uint8Array.from([...text].flatMap((one) => GB_CODES.get(one) ?? one.charCodeAt(0)));

function sphere(samples) {
  const fields = `sample_count -i ${samples.length}\nsample_rate -i 16000\nchannel_count -i 1\nsample_n_bytes -i 2`;
  const header = `NIST_1A\n   1024\n${fields}\nsample_byte_format -s2 10\nend_head\n`.padEnd(1024);
  return Buffer.concat([Buffer.from(header), wavFile(samples).subarray(44).swap16()]);
}

/** Two voices, one after the other, as SPHERE audio with an ASR token file and a boundary table. */
function tdtFiles(folder, seed, isXml = false) {
  const id = `1998030${seed}_0700_0800_VOA_MAN`;
  const voices = [seed, seed + 50].map((voice) =>
    tonalSpeech(voice, { utteranceCount: 15, storyPauseSeconds: 1.2 }),
  );
  const element = (tag, attributes, text = "") => {
    const listed = Object.entries(attributes).map(([name, value]) =>
      isXml ? `${name}="${value}"` : `${name}=${value}`,
    );
    return `<${tag} ${listed.join(" ")}>${text && ` ${text}`}${isXml && !tag.endsWith("SET") ? `</${tag}>` : ""}\n`;
  };
  let tokens = element("DOCSET", { type: "ASRTEXT", fileid: id });
  let table = element("BOUNDSET", { type: "ASRTEXT", fileid: id });
  let offset = 0;
  let recid = 0;
  const times = ({ start, end }) => ({ Bsec: (offset + start).toFixed(2), Dur: (end - start).toFixed(2) });
  for (const [Clust, { samples, transcript, pauses, reference }] of voices.entries()) {
    tokens += element("X", { ...times({ start: 0, end: 0.5 }), Conf: "NA" });
    for (const [at, { words }] of transcript.cues.entries()) {
      for (const word of words)
        tokens += element("W", { recid: ++recid, ...times(word), Clust, Conf: 0.9 }, word.text);
      tokens += element("X", { ...times(pauses[at]), Conf: "NA" });
    }
    const edges = [0, ...reference.boundaries, samples.length / 16000].map((time) =>
      (offset + time).toFixed(2),
    );
    for (const [at, Bsec] of edges.slice(0, -1).entries())
      table += element("BOUNDARY", { docno: `${Clust}.${at}`, doctype: "NEWS", Bsec, Esec: edges[at + 1] });
    offset += samples.length / 16000;
  }
  return {
    [`${folder}/${id}.sph`]: sphere(joined(...voices.map(({ samples }) => samples))),
    [`${folder}/${id}.as0`]: inGb(`${tokens}</DOCSET>\n`),
    [`${folder}/${id}.as0_bnd`]: `${table}</BOUNDSET>\n`,
  };
}

const TDT = {
  ...tdtFiles("tdt/train", 1),
  ...tdtFiles("tdt/train", 2, true),
  ...tdtFiles("tdt/dev", 3),
  ...tdtFiles("tdt/test", 4),
};
const SCORED = "tdt/test/19980304_0700_0800_VOA_MAN.sph";
const read = (...path) => readFileSync(join(...path), "utf8");

test("TDT files are a corpus for both experiments", () => {
  const folder = scratchFolder(TDT);
  expect(outputOf(folder, "experiment pitch-reset tdt --out reset --seed 7")).toMatch(/^pause +F 1\.000/);
  const report = JSON.parse(read(folder, "reset/report.json"));
  // The pause between the two voices is two records, and its boundary lies where they meet.
  expect(report.corpus).toMatchObject({
    candidateCount: 4 * 29,
    boundaryCount: 4 * 5,
    boundariesWithoutPause: 0,
  });
  expect(report).toMatchObject({ seed: 7, protocol: "test-set", splits: [{ test: [SCORED.slice(4, -4)] }] });
  expect(report.detectors).toHaveLength(7);
  const [high, , low] = report.toneStatistics;
  expect(high.mean - low.mean).toBeGreaterThan(2);
  expect(read(folder, "reset/report.html")).toContain("Table 2");
  expectRefusal(
    storyseam(folder, "experiment word-prosody tdt --out reset"),
    1,
    /report\.json: the file exists/,
  );

  outputOf(folder, "experiment word-prosody tdt --out words --learner logistic");
  const words = JSON.parse(read(folder, "words/report.json"));
  expect([words.learner, words.classifiers.length, words.corpus.sampleCount]).toEqual(["logistic", 3, 10]);
});

test.each(["pitch-reset", "word-prosody"])("a %s model segments", (recipe) => {
  const folder = scratchFolder(TDT);
  outputOf(folder, `train tdt --recipe ${recipe} --out model.json`);
  expect(
    JSON.parse(outputOf(folder, `segment ${SCORED} --model model.json --format json`)).stories,
  ).toHaveLength(6);
  expectRefusal(
    storyseam(folder, "train tdt --from model.json --out adapted.json"),
    1,
    /only the default recipe/,
  );
});

test("features lists any recipe's candidates, with their labels", () => {
  const folder = scratchFolder({
    ...TDT,
    "in/=a.wav": WAV,
    "in/=a.srt": SRT,
    "in/=a.ref.json": REFERENCE,
    "b.txt": TEXT,
  });
  const rowsOf = (call) =>
    outputOf(folder, `features ${call}`)
      .trim()
      .split("\n")
      .map((row) => row.split(","));
  const [headings, ...rows] = rowsOf(`${SCORED} --recipe pitch-reset`);
  expect(headings.join()).toBe("recording,place,pause.seconds,reset.raw,reset.speaker,reset.tone,boundary");
  expect(rows.filter((row) => row[6] === "1").map((row) => row[2])).toEqual([
    "1.2",
    "1.2",
    "1.7",
    "1.2",
    "1.2",
  ]);
  expect(rowsOf(`${SCORED} --recipe word-prosody`)[0]).toContain("text.cosine50");

  const bulletin = rowsOf("in");
  expect(bulletin[0]).toContain("pause.seconds");
  expect(bulletin.filter((row) => row.at(-1) === "1").map(([name]) => name)).toEqual([`"'=a"`, `"'=a"`]);
  expect(
    rowsOf("b.txt")
      .slice(1, 3)
      .map((row) => [row[1], row.at(-1)]),
  ).toEqual([
    ["1", ""],
    ["2", ""],
  ]);
});

test("Weka reads the ARFF", (context) => {
  needProgram(context, "java");
  if (!existsSync("/usr/share/java/weka.jar")) needProgram(context, "weka");
  const folder = scratchFolder(TDT);
  outputOf(folder, "features tdt/train --recipe pitch-reset --out pauses.arff");
  const call = [
    "-cp",
    "/usr/share/java/weka.jar",
    "weka.classifiers.trees.J48",
    "-no-cv",
    "-t",
    "pauses.arff",
  ];
  expect(execFileSync("java", call, { cwd: folder, encoding: "utf8" })).toMatch(
    /pause\.seconds > .*: 1 \(10\.0\)/,
  );
});

test("Praat reads the regions", (context) => {
  needProgram(context, "praat");
  const script =
    'Read from file: "regions.TextGrid"\nlabel$ = Get label of interval: 3, 2\nwriteInfo: label$\n';
  const folder = scratchFolder({ ...TDT, "read.praat": script });
  outputOf(folder, `features ${SCORED} --out regions.TextGrid`);
  expect(execFileSync("praat", ["--run", "read.praat"], { cwd: folder, encoding: "utf8" })).toMatch(
    /^\d+ Hz, tone [1-4]/,
  );
});

test("--tracker praat puts Praat's pitch and intensity on our frames", (context) => {
  const rising = tone(1, (time) => 100 + 200 * time, { harmonics: [1] });
  const folder = scratchFolder({ "a.wav": wavFile(joined(silence(0.5), rising, silence(0.5))) });
  expectRefusal(storyseam(folder, "prosody a.wav --tracker praat"), 1, /needs Praat/);
  needProgram(context, "praat");
  const frames = JSON.parse(
    outputOf(folder, "prosody a.wav --tracker praat --format json", { ffmpeg: true }),
  );
  expect(frames).toHaveLength(200);
  expect(frames[20]).toEqual({ time: 0.2, f0: null, intensity: 0 });
  expect(Math.abs(frames[100].f0 - 200)).toBeLessThan(1.5);
  // A sine of amplitude 0.2 is 14 dB under the full-scale one's 91.
  expect(frames[100].intensity).toBeCloseTo(77, 0);
});

test("an experiment without audio says so", () => {
  const folder = scratchFolder({ "in/a.srt": SRT, "in/a.ref.json": REFERENCE });
  expectRefusal(storyseam(folder, "experiment pitch-reset in --out out"), 1, /in: .*no audio for a/);
});
