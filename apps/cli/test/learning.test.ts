import { expect, test } from "vitest";
import { scratchFolder } from "../../../testing/folders.ts";
import { REFERENCE, resultAt, SRT, STARTS, TEXT, WAV } from "./bulletin.ts";
import { expectRefusal, outputOf, storyseam } from "./running.ts";

test("evaluate pools saved results at the tolerance that it prints", () => {
  const folder = scratchFolder({
    "in/a.srt": SRT,
    "in/a.ref.json": REFERENCE,
    "in/week/b.srt": SRT,
    "in/week/b.txt": "00:00 Rain\n00:19 Rates\n00:39 Football\n",
    "found/a.stories.json": resultAt(STARTS),
    "found/week/b.stories.json": resultAt([0, 25]),
  });
  expect(outputOf(folder, "evaluate in --found found")).toMatch(
    /Tolerance +15 seconds\n.*4 known, 3 found, 3 matched/,
  );
  const scores = JSON.parse(outputOf(folder, "evaluate in --found found --tolerance 1 --format json"));
  expect(scores).toMatchObject({
    tolerance: 1,
    precision: 2 / 3,
    recall: 0.5,
    recordings: [{ pk: 0 }, { f1: 0 }],
  });
  expectRefusal(storyseam(folder, "evaluate in --found found/week"), 1, /a\.stories\.json: no such file/);
});

test("train reads only train/, and its model can be evaluated and adapted", () => {
  const episode = (stem: string) => ({
    [`${stem}.wav`]: WAV,
    [`${stem}.srt`]: SRT,
    [`${stem}.ref.json`]: REFERENCE,
  });
  const folder = scratchFolder({
    ...episode("show/train/a"),
    ...episode("show/train/b"),
    ...episode("show/dev/c"),
  });
  expect(storyseam(folder, "train show --out model.json --seed 3").stderr).toContain(
    "2 recordings with 4 boundaries",
  );
  const scores = JSON.parse(
    outputOf(folder, "evaluate show/dev --model model.json --given-count --format json"),
  );
  expect(scores).toMatchObject({ recordingCount: 1, foundCount: 2 });
  expectRefusal(
    storyseam(folder, "train show --from model.json --out model.json --force"),
    1,
    /this is an input/,
  );
  outputOf(folder, "train show --from bundled --out adapted.json");
  expect(outputOf(folder, "segment show/dev/c.wav --model adapted.json")).toMatch(/^# +Start/);
});

test.each(["segment in/a.srt", "segment in --out out", "evaluate in", "features in"])(
  "%s takes --model bundled",
  (call) => {
    const folder = scratchFolder({ "in/a.srt": SRT, "in/a.ref.json": REFERENCE });
    expect(outputOf(folder, `${call} --model bundled`)).toBe(outputOf(folder, call));
  },
);

test("held-out folders are never trained on", () => {
  const folder = scratchFolder({ "show/benchmark/a.srt": SRT, "show/benchmark/a.ref.json": REFERENCE });
  expectRefusal(storyseam(folder, "train show --out model.json"), 1, /show: the folder holds no recordings/);
});

test("evaluate --against pairs two systems recording by recording", () => {
  const files = [..."abcdef"].flatMap((stem) => [
    [`in/${stem}.srt`, SRT],
    [`in/${stem}.ref.json`, REFERENCE],
    [`good/${stem}.stories.json`, resultAt(STARTS)],
    [`poor/${stem}.stories.json`, resultAt([0, 10])],
  ]);
  const folder = scratchFolder(Object.fromEntries(files));
  const call = "evaluate in --found good --against poor --tolerance 1";
  // Only keeping all six pairs, or swapping all six, gives so large a difference.
  expect(JSON.parse(outputOf(folder, `${call} --format json`))).toMatchObject({
    intervals: { f1: { low: 1, high: 1 } },
    against: { scores: { f1: 0 }, f1: { difference: 1, p: 2 / 64 } },
  });
  expect(outputOf(folder, call)).toMatch(
    /F1 difference +1\.000 \(95%: 1\.000 to 1\.000\), paired p = 0\.0313/,
  );
});

test("Cseg skips what a TDT table says is not news", () => {
  const table = (doctype: string) =>
    `<BOUNDSET type=ASRTEXT>\n<BOUNDARY doctype=NEWS Bsec=0 Esec=10>\n<BOUNDARY doctype=${doctype} Bsec=10 Esec=59>\n</BOUNDSET>\n`;
  const falseAlarmsIn = (doctype: string) => {
    const folder = scratchFolder({
      "in/a.srt": SRT,
      "in/a.as0_bnd": table(doctype),
      "found/a.stories.json": resultAt([0, 10, 35]),
    });
    return JSON.parse(outputOf(folder, "evaluate in --found found --format json")).falseAlarmWindows;
  };
  expect(["NEWS", "MISCELLANEOUS"].map(falseAlarmsIn)).toEqual([15, 0]);
});

test("an export does not take the place of show notes as the truth", () => {
  const folder = scratchFolder({ "in/a.srt": SRT, "in/a.txt": "00:00 Rain\n00:10 Rates\n" });
  outputOf(folder, "segment in --out in --format csv");
  expectRefusal(storyseam(folder, "evaluate in"), 1, /a\.csv: .*a\.txt gives other stories/);
});

test("stories that share a line keep their columns in CSV, and are no reference", () => {
  const folder = scratchFolder({ "in/a.txt": TEXT.replaceAll("\n", " ").repeat(2) });
  expect(outputOf(folder, "segment in/a.txt --count 3 --format csv")).toMatch(
    /line,column.*\r\n1,1,1,.*\r\n2,1,\d\d+,/,
  );
  outputOf(folder, "segment in/a.txt --count 3 --format json --out in/a.ref.json");
  expectRefusal(storyseam(folder, "evaluate in"), 1, /a\.ref\.json: two stories begin in line 1/);
});
