import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { StoryseamError } from "@storyseam/core";
import { analyse, chooseStories, rankCandidates } from "@storyseam/segmenter";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../testing/folders.ts";
import { readCorpus } from "../learning/corpus.ts";
import { lineLengthsOf } from "../review/passages.ts";
import { applyChange, type Change } from "./changes.ts";
import { ConflictError, Editor, revisionSeen } from "./editor.ts";
import { placeOf, unedited } from "./edits.ts";
import { readEdits } from "./saved.ts";

const VERSION_1 = readFileSync(new URL("version-1.edits.json", import.meta.url), "utf8");
const TOPICS = [
  "rain flood valley river",
  "bank rates loans prices",
  "goal team coach final",
  "film actor prize scene",
];
const SENTENCES = TOPICS.flatMap((topic) =>
  [0, 1, 2, 3, 4, 5].map((at) => `The ${topic.split(" ")[at % 4]} and the ${topic} were news.`),
);

async function subjectOf(transcript, length) {
  const analysis = await analyse({ transcript });
  const candidates = rankCandidates(analysis).map(({ place }) => place);
  const proposal = unedited(chooseStories(analysis, { count: 4 }));
  return {
    analysis,
    length,
    reach: length / 40,
    candidates,
    lineLengths: lineLengthsOf(transcript),
    proposal,
  };
}

const cues = SENTENCES.map((text, at) => ({ start: 10 * at, end: 10 * at + 9, text }));
const timed = await subjectOf({ kind: "timed", cues }, 239);
const oneLine = await subjectOf({ kind: "untimed", lines: [{ line: 0, text: SENTENCES.join(" ") }] }, 1);
const ONE_STORY = unedited(chooseStories(timed.analysis, { count: 1 }));

const after = (...changes: Change[]) =>
  changes.reduce((edits, change) => applyChange(edits, change, timed), ONE_STORY);
const accepting = (...places: number[]): Change[] => places.map((place) => ({ kind: "accept", place }));
const startsOf = (edits) => edits.stories.map(({ start }) => start);

test("a file of format version 1 is read, and outranks .ref.json", async () => {
  const folder = scratchFolder({
    "a.srt": "1\n00:00:00,000 --> 00:00:58,800\nRain is due.\n",
    "a.edits.json": VERSION_1,
    "a.ref.json": JSON.stringify({ unit: "second", boundaries: [5] }),
  });
  expect((await readEdits(join(folder, "a.edits.json"))).edits).toEqual(JSON.parse(VERSION_1));
  const notes: string[] = [];
  const [{ reference }] = await readCorpus(folder, { onNote: (note) => notes.push(note) });
  expect(reference.boundaries).toEqual([19.6, 42.6]);
  expect(notes.join()).toMatch(/unconfirmed boundaries count as true in the edits of a/);
});

test.for([
  ["a later version", VERSION_1.replace('"version": 1', '"version": 2'), /version/],
  ["an unknown state", VERSION_1.replace('"proposed"', '"maybe"'), /stories\.2\.state/],
  ["a file cut short", VERSION_1.slice(0, 200), /a\.edits\.json: /],
])("%s is refused, and never written over", async ([, text, message]) => {
  const path = join(scratchFolder({ "a.edits.json": text }), "a.edits.json");
  await expect(new Editor(path).perform({ kind: "acceptAll" }, "", timed)).rejects.toThrow(message);
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("a title goes with its boundary through a move and a shift, and an empty one is chosen again", () => {
  const changes: Change[] = [
    ...accepting(60, 120, 180),
    { kind: "rename", place: 120, title: " Sport\n<b> " },
    { kind: "move", place: 120, to: 123.4567 },
    { kind: "shift", place: 123.457, by: -3 },
  ];
  const edits = after(...changes);
  expect(startsOf(edits)).toEqual([0, 60, 120.457, 177]);
  expect(edits.stories[2].title).toBe("Sport <b>");
  expect(after(...changes, { kind: "rename", place: 120.457, title: "" }).stories[2].title).toMatch(/goal/i);
});

test.for<Change>([
  { kind: "accept", place: 239 },
  { kind: "reject", place: 0 },
  { kind: "move", place: 60, to: 120 },
  { kind: "rename", place: 61, title: "x" },
  { kind: "shift", place: 120, by: -60 },
  { kind: "shift", place: 60, by: 120 },
  { kind: "count", count: 2 },
])("%j is refused", (change) => {
  expect(() => after(...accepting(60, 120), change)).toThrow(StoryseamError);
});

test.for([
  ["timed text", timed],
  ["text all on one line", oneLine],
])("in %s, any count keeps what was confirmed and leaves out what was rejected", ([, subject]) => {
  const decisions = fc.array(
    fc.record({ kind: fc.constantFrom("accept", "reject"), place: fc.constantFrom(...subject.candidates) }),
    { maxLength: 6 },
  );
  const property = fc.property(decisions, fc.integer({ min: 0, max: 4 }), (changes, extra) => {
    const last = new Map(changes.map(({ kind, place }) => [place, kind]));
    const count = [...last.values()].filter((kind) => kind === "accept").length + 1 + extra;
    const { stories } = [...changes, { kind: "count", count }].reduce(
      (edits, change) => applyChange(edits, change, subject),
      subject.proposal,
    );
    const states = new Map(stories.map((story) => [placeOf(story, subject.lineLengths), story.state]));
    expect(states.size).toBe(count);
    for (const [place, kind] of last)
      expect(states.get(place)).toBe(kind === "accept" ? "confirmed" : undefined);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

function editorIn(folder: string) {
  const path = join(folder, "a.edits.json");
  const editor = new Editor(path);
  const seen = async () => revisionSeen(await editor.read(), timed.proposal);
  return { path, editor, seen, perform: async (command) => editor.perform(command, await seen(), timed) };
}

test("undo goes back to no file, taking a drag of the slider as one step, and redo returns", async () => {
  const { path, perform } = editorIn(scratchFolder());
  for (const count of [5, 6, 7]) await perform({ kind: "count", count });
  const text = readFileSync(path, "utf8");
  expect(await perform({ kind: "undo" })).toMatchObject({ canUndo: false, canRedo: true });
  expect(existsSync(path)).toBe(false);
  await perform({ kind: "redo" });
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("of two changes to one revision the second is refused, as is one to a proposal that has changed", async () => {
  const { path, editor, seen } = editorIn(scratchFolder());
  const revision = await seen();
  await expect(
    editor.perform({ kind: "acceptAll" }, revision, { ...timed, proposal: ONE_STORY }),
  ).rejects.toThrow(ConflictError);
  const [first, second] = await Promise.allSettled(
    accepting(33, 44).map((change) => editor.perform(change, revision, timed)),
  );
  expect([first.status, second.reason]).toEqual(["fulfilled", expect.any(ConflictError)]);
  expect(startsOf((await readEdits(path)).edits)).toContain(33);
});

test("undo never wipes out what another program wrote", async () => {
  const { path, perform } = editorIn(scratchFolder());
  await perform({ kind: "acceptAll" });
  writeFileSync(path, VERSION_1);
  await perform({ kind: "undo" });
  expect(readFileSync(path, "utf8")).toBe(VERSION_1);
});
