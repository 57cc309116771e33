import { expect, test } from "vitest";
import { segmentationOf, TDT_BOUNDARIES, TRANSCRIPTS, utf8 } from "../../test/samples.ts";
import { describeFile } from "../recognition/recognise.ts";
import { readReference, readSegmentation } from "./read.ts";

const read = (text: string) => readReference(utf8(text));

test("a .ref.json keeps its labelled span and uncertain places", () => {
  const reference = { language: "zh", unit: "second", boundaries: [5, 9], start: 1, end: 20, uncertain: [7] };
  expect(read(JSON.stringify(reference))).toEqual(reference);
});

test.each([
  "Thanks for listening!\nWe record at 9:30 every day.\n\n0:00 Intro\n1:30 - Rain\n1:02:03 | Roads\n\nFollow us",
  "- (00:00) Intro\n- (01:30) Rain\n- (1:02:03) Roads",
  "1. Intro 00:00\n2. Rain - 01:30\n3. Roads (1:02:03)",
  "* **[00:00](#t=0)** Intro\n* **[01:30](#t=90)** Rain\n* **[1:02:03](#t=3723)** Roads",
  "００：００ Intro\n０１：３０ Rain\n１：０２：０３ Roads",
  "WEBVTT\n\n00:00.000 --> 01:30.000\nIntro\n\n01:30.000 --> 1:02:03.000\nRain\n\n1:02:03.000 --> 1:05:00.000\nRoads\n",
  "0.0\t90.0\tIntro\n\\\t100.0\t200.0\n90.0\t90.0\tRain\n3723,0\t3723,0\tRoads",
  "Title;Start\nIntro;0\nRain;90,0\n;\nRoads;1:02:03",
  ";FFMETADATA1\ntitle=Show\n[CHAPTER]\nSTART=0\ntitle=Intro\n[CHAPTER]\nSTART=90000000000\ntitle=Rain\n[CHAPTER]\nTIMEBASE=1/10\nSTART=37230\ntitle=Roads",
  '{"chapters":[{"startTime":0,"title":"Intro"},{"startTime":9,"toc":false},{"startTime":90,"title":"Rain"},{"startTime":3723,"title":"Roads"}]}',
])("reads chapters written elsewhere, and does not take them for a transcript: %j", (text) => {
  expect(read(text)).toEqual({ unit: "second", boundaries: [90, 3723], titles: ["Intro", "Rain", "Roads"] });
  expect(describeFile(utf8(text)).kind).toBe("chapters");
});

test("notes that start late have an untitled first story", () => {
  expect(read("[02:00] Rain\n[05:00] Roads")).toMatchObject({
    boundaries: [120, 300],
    titles: ["", "Rain", "Roads"],
  });
});

test("Transcriber sections are stories", () => {
  expect(read(TRANSCRIPTS.transcriber)).toEqual({
    unit: "second",
    boundaries: [3],
    titles: ["", "Roads & rail"],
  });
});

test("a TDT table merges neighbours that are not news, and counts lines where it has no times", () => {
  expect(read(TDT_BOUNDARIES)).toEqual({
    unit: "second",
    boundaries: [30, 41.5],
    start: 4,
    skipped: [
      { start: 30, end: 35 },
      { start: 35, end: 41.5 },
    ],
  });
  expect(read(TDT_BOUNDARIES.replace(/ [BE]sec=[\d.]+/g, ""))).toEqual({
    unit: "line",
    boundaries: [71, 81],
  });
});

test.each([
  ['{"unit":"second","boundaries":[9,5]}', "boundaries should be in ascending order"],
  ['{"unit":"line","boundaries":[1.5]}', "boundaries.0 should be a whole number"],
  ['{"boundaries":[]}', "unit is missing"],
  ['{"unit":"line","boundaries":[1],"titles":["a"]}', "one title for each story"],
  ["0:00 rain fell all through the night\n0:02 and the roads were shut", "not a reference"],
  [TRANSCRIPTS.whisper, "a Whisper JSON transcript, not a reference"],
  ['FILE "a.wav" WAVE\nTRACK 01 AUDIO\nTITLE "a"', "line 2: the track has no INDEX 01"],
  ['start,title\n0,"a\nb"\nsoon,c', 'line 4: cannot read the start "soon"'],
])("refuses %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("a result keeps fields that it does not know, and is checked", () => {
  const result = segmentationOf(
    [
      [0, "a"],
      [5, "b"],
    ],
    9,
  );
  const extended = {
    ...result,
    model: "m",
    stories: result.stories.map((story) => ({ ...story, kept: true })),
  };
  const parse = (value: unknown) => readSegmentation(utf8(JSON.stringify(value)));
  expect(parse(extended)).toEqual(extended);
  expect(() => parse({ ...result, version: 2 })).toThrow("version should be 1");
  expect(() => parse({ ...result, stories: result.stories.toReversed() })).toThrow(
    "stories should be in order",
  );
});

test.each([
  "start,name\n0,Intro\n90,Rain",
  "start\n0\n90",
  "start,end\n0,90\n90,200",
  "start,end,text\n0,90,Intro\n90,200,Rain",
  "Time,Title\n0:00,Intro\n1:30,Rain\n3:20,Roads",
])("a table under other headings is refused with those that it needs: %j", (text) => {
  expect(() => read(text)).toThrow('needs a column headed "start" and one headed "title"');
});
