import { StoryseamError } from "@storyseam/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chooseStories } from "./choose.ts";
import { analyse } from "./recipes.ts";
import { storiesAt } from "./stories.ts";
import { heard, SUBJECTS, untimed } from "./test-recordings.ts";

const startsOf = ({ stories }) => stories.map(({ start }) => start);

function meets(starts, end, { count, minLength = 0, maxLength = Infinity, keep = [], forbid = [] }, reach) {
  const lengths = starts.map((start, at) => (starts[at + 1] ?? end) - start);
  const isAllowed = (start) =>
    keep.includes(start) || forbid.every((place) => Math.abs(place - start) > reach);
  return (
    (count === undefined || starts.length === count) &&
    lengths.every((length) => length > 0 && length >= minLength - 1e-6 && length <= maxLength + 1e-6) &&
    keep.every((place) => starts.includes(place)) &&
    starts.slice(1).every(isAllowed)
  );
}

/** Whether any subset of the places meets the controls. */
function isPossible(places, end, controls, reach) {
  for (let subset = 0; subset < 2 ** places.length; subset++) {
    if (meets([0, ...places.filter((_, at) => (subset >> at) & 1)], end, controls, reach)) return true;
  }
  return false;
}

function attempt(analysis, controls) {
  try {
    return chooseStories(analysis, controls);
  } catch (error) {
    if (!(error instanceof StoryseamError)) throw error;
    expect(error.message).toMatch(/\d/);
  }
}

const END = 12;
const WHOLE = Array.from({ length: END - 1 }, (_, at) => at + 1);
const upTo = (max) => fc.integer({ min: 1, max });
const somePlaces = fc.subarray(WHOLE, { maxLength: 2 });
const anyControls = fc
  .record(
    { count: upTo(8), minLength: upTo(4), maxLength: upTo(END), keep: somePlaces, forbid: somePlaces },
    { requiredKeys: [] },
  )
  .filter(({ keep = [], forbid = [] }) => !keep.some((place) => forbid.includes(place)));

describe("against brute force", () => {
  test("timed stories meet the controls, at candidates if they can, and are refused only if none could", () => {
    const odds = fc.array(fc.integer({ min: -8, max: 5 }), { minLength: END, maxLength: END });
    const check = (places, logOdds, slack, controls) => {
      const analysis = heard(END, Object.fromEntries(places.map((place) => [place, logOdds[place]])), slack);
      const result = attempt(analysis, controls);
      const offered = WHOLE.filter((place) => places.includes(place) || controls.keep?.includes(place));
      if (result) expect(meets(startsOf(result), END, controls, 1)).toBe(true);
      if (isPossible(offered, END, controls, 1))
        expect([0, ...offered]).toEqual(expect.arrayContaining(startsOf(result)));
      // With whole numbers, whatever can be met can be met at whole seconds.
      else if (!controls.forbid?.length)
        expect(result !== undefined).toBe(isPossible(WHOLE, END, controls, 1));
    };
    fc.assert(fc.property(fc.subarray(WHOLE), odds, fc.constantFrom(0, 2), anyControls, check), {
      seed: 1,
      numRuns: 1500,
    });
  });

  test("so do stories of lines", async () => {
    const analysis = await analyse(untimed(SUBJECTS.flatMap((lines) => lines.slice(0, 4))));
    const check = (controls) => {
      const result = attempt(analysis, controls);
      if (!isPossible(WHOLE, END, controls, 0)) return;
      expect(
        meets(
          result.stories.map(({ line }) => line),
          END,
          controls,
          0,
        ),
      ).toBe(true);
    };
    fc.assert(fc.property(anyControls, check), { seed: 2, numRuns: 300 });
  });

  test("controls that some stories meet are met in a long recording", () => {
    const lengths = fc.array(fc.integer({ min: 5000, max: 90_000 }), { minLength: 2, maxLength: 40 });
    const candidates = fc.array(fc.tuple(upTo(9999), fc.integer({ min: -9, max: 4 })), {
      maxLength: 200,
      size: "max",
    });
    const check = (milliseconds, found, slack) => {
      const end = milliseconds.reduce((sum, length) => sum + length) / 1000;
      const odds = Object.fromEntries(found.map(([share, value]) => [(share * end) / 10_000, value]));
      const controls = {
        count: milliseconds.length,
        minLength: Math.min(...milliseconds) / 1000,
        maxLength: Math.max(...milliseconds) / 1000,
        keep: [milliseconds[0] / 1000],
      };
      expect(meets(startsOf(chooseStories(heard(end, odds, slack), controls)), end, controls, 1)).toBe(true);
    };
    fc.assert(fc.property(lengths, candidates, fc.constantFrom(0, 2), check), { seed: 3, numRuns: 150 });
  });
});

const BULLETIN = heard(600, { 50: -3, 100: 5, 103: -1, 200: 4, 250: -2, 300: 3, 400: 6, 450: -2, 500: 2 });

test.each([
  [{}, [0, 100, 200, 300, 400, 500]],
  [{ count: 3 }, [0, 100, 400]],
  [{ perHour: 18 }, [0, 100, 400]],
  [{ minLength: 150 }, [0, 200, 400]],
  [{ forbid: [100.4] }, [0, 200, 300, 400, 500]],
  [{ keep: [0, 98.25] }, [0, 98.25, 200, 300, 400, 500]],
  [
    { count: 7, minLength: 85.714, maxLength: 85.715 },
    [0, 85.714, 171.429, 257.143, 342.857, 428.571, 514.286],
  ],
])("%j gives %j", (controls, starts) => {
  expect(startsOf(chooseStories(BULLETIN, controls))).toEqual(starts);
});

test.each([
  [
    { count: 7, minLength: 100 },
    "minimum length of 100 s, a recording of 600 s holds at most 6 stories, not 7",
  ],
  [{ count: 2, maxLength: 250 }, "needs at least 3 stories, not 2"],
  [{ minLength: 90, maxLength: 80 }, "the minimum length, 90 s, is over the maximum, 80 s"],
  [{ minLength: 700 }, "the recording, of 600 s, is under the minimum length of 700 s"],
  [{ minLength: 250, maxLength: 280 }, "2 would be too long and 3 too short"],
  [{ keep: [100, 120], minLength: 30 }, "the 20 s from 100 to 120 is under the minimum length of 30 s"],
  [{ keep: [100, 200], count: 2 }, "the kept boundaries make 3 stories, not 2"],
  [{ keep: [600] }, "no story can begin at 600: the recording runs from 0 to 600 s"],
  [{ keep: [100], forbid: [100] }, "the boundary at 100 is both kept and forbidden"],
  [{ count: 2, maxLength: 300, forbid: [300] }, "2 stories of at most 300 s"],
  [{ count: 4, perHour: 12 }, "12 an hour makes 2 stories in 600 s, but the count is 4"],
  [{ count: 1e9 }, "holds at most 600 stories"],
  [{ maxLength: 1e-6 }, "holds at most 600 stories"],
  [{ count: 1.5 }, "a whole number from 1, not 1.5"],
  [{ minLength: Number.NaN }, "not NaN"],
])("%j is refused: %s", (controls, message) => {
  expect(() => chooseStories(BULLETIN, controls)).toThrow(message);
});

test("a boundary has one confidence whatever is asked, and a kept one is certain", () => {
  const confidenceAt = ({ stories }, place) => stories.find(({ start }) => start === place).confidence;
  const free = confidenceAt(chooseStories(BULLETIN), 500);
  expect(free).toBeLessThan(1);
  expect(confidenceAt(chooseStories(BULLETIN, { count: 9 }), 500)).toBe(free);
  expect(confidenceAt(storiesAt(BULLETIN, [500]), 500)).toBe(free);
  expect(confidenceAt(storiesAt(BULLETIN, [550]), 550)).toBe(0);
  expect(confidenceAt(chooseStories(BULLETIN, { keep: [550] }), 550)).toBe(1);
});

test("a classifier's own decisions stand until a control is set", () => {
  const analysis = { ...BULLETIN, decided: [0, 2] };
  expect(startsOf(chooseStories(analysis))).toEqual([0, 50, 103]);
  expect(startsOf(chooseStories(analysis, { count: 3 }))).toEqual([0, 100, 400]);
});

test("where nothing speaks for a boundary, a maximum length adds no more than it must", () => {
  expect(chooseStories(heard(40, {}), { maxLength: 15 }).stories).toHaveLength(3);
});

test("sub-topics cover their story, and leave the stories as they were", () => {
  const { stories } = chooseStories(BULLETIN, { count: 3, depth: 2, forbid: [450] });
  expect(stories.map(({ stories: _, ...story }) => story)).toEqual(
    chooseStories(BULLETIN, { count: 3, forbid: [450] }).stories,
  );
  expect(stories[2].stories).toMatchObject([
    { start: 400, end: 500, title: "Story 3.1" },
    { start: 500, end: 600, title: "Story 3.2" },
  ]);
  expect(startsOf(stories[1])).toEqual(expect.arrayContaining([100, 200, 300]));
});

test("text on one line is cut at columns", async () => {
  const line = SUBJECTS.flat().join(" ");
  const { stories } = chooseStories(await analyse(untimed([line])), { count: 3 });
  expect(stories.map((story) => story.line)).toEqual([0, 0, 0]);
  expect(stories[0].column).toBeUndefined();
  for (const { column } of stories.slice(1)) expect(line.slice(column - 2, column + 1)).toMatch(/^\. [A-Z]/);
});

test("a clip that may well be one story is cut only where a boundary is likely", () => {
  expect(startsOf(chooseStories(heard(30, { 7: -0.8, 20: -0.6 })))).toEqual([0]);
  expect(startsOf(chooseStories(heard(30, { 7: -0.8, 20: 2 })))).toEqual([0, 20]);
});

test("silence and tiny inputs are one story", async () => {
  const cues = [
    { start: 0, end: 1, text: "Hello." },
    { start: 5, end: 6, text: "In other news, goodbye." },
  ];
  const analyses = [
    heard(60, {}),
    heard(0, {}),
    await analyse(untimed(["Hi"])),
    await analyse(untimed(["你好。", "下一条。", "再见。"])),
    await analyse({ transcript: { kind: "timed", cues } }),
  ];
  for (const analysis of analyses) {
    const { stories } = chooseStories(analysis, { depth: 2 });
    expect(stories).toMatchObject([{ confidence: 1, title: expect.stringMatching(/./) }]);
  }
});
