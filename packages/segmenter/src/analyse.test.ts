import { measureFrames } from "@storyseam/audio";
import { describe, expect, test } from "vitest";
import { joined, mixed, mono, noise, phrase, RATE, silence, tone } from "../../../testing/signals.ts";
import { analyse, chooseStories, segment } from "./index.ts";
import { SUBJECTS, untimed } from "./test-recordings.ts";

/** Stories of five sentences, each opening high and loud after `between`. */
async function bulletin(storyCount, between = () => silence(2.5)) {
  const [parts, cues, starts] = [[], [], []];
  const now = () => parts.reduce((count, { length }) => count + length, 0) / RATE;
  for (let story = 0; story < storyCount; story++) {
    if (story > 0) parts.push(between(story));
    starts.push(now());
    for (const [at, text] of SUBJECTS[story % 3].entries()) {
      cues.push({ start: now(), end: now() + 4, text });
      parts.push(phrase(4, 190 - 18 * at, { amplitude: 0.25 - 0.03 * at }), silence(0.4));
    }
  }
  const audio = await measureFrames(mono(mixed(joined(...parts), noise(1, 0.0005))));
  return { audio, cues, starts: starts.map((start) => expect.closeTo(start, 0)) };
}
const startsOf = ({ stories }) => stories.map(({ start }) => start);

describe("the bundled model", () => {
  test("finds plain stories from audio, subtitles or both", async () => {
    const { audio, cues, starts } = await bulletin(3);
    const transcript = { kind: "timed", cues };
    for (const recording of [{ audio }, { transcript }, { audio, transcript }])
      expect(startsOf(await segment(recording))).toEqual(starts);
  });

  test("judges by ear the part that a transcript leaves out, and says so", async () => {
    const { audio, cues, starts } = await bulletin(6);
    const analysis = await analyse({ audio, transcript: { kind: "timed", cues: cues.slice(0, 15) } });
    expect(startsOf(chooseStories(analysis))).toEqual(starts);
    expect(analysis.notes).toEqual([expect.stringMatching(/leaves out about \d+ s/)]);
  });

  test("hears a music sting, and takes no noise for one", async () => {
    const sting = joined(silence(0.2), tone(1, 262), tone(1, 330), tone(1, 392), silence(0.4));
    const { audio, starts } = await bulletin(3, (story) => (story === 1 ? sting : noise(3, 0.01)));
    const result = await segment({ audio });
    expect(startsOf(result)).toEqual(starts);
    expect(result.stories.map(({ reasons }) => reasons.includes("music"))).toEqual([false, true, false]);
  });

  test("hears a sting where the transcript's first word comes before the onset", async () => {
    const sting = joined(silence(0.2), tone(1, 262), tone(1, 330), tone(1, 392), silence(0.4));
    const { audio, cues } = await bulletin(2, () => sting);
    const timed = cues.map((cue, index) => {
      const start = cue.start - (index === 5 ? 1 : 0);
      const words = cue.text
        .split(" ")
        .map((text, at) => ({ text, start: start + at / 4, end: start + (at + 1) / 4 }));
      return { ...cue, start, words };
    });
    const { stories } = await segment({ audio, transcript: { kind: "timed", cues: timed } });
    expect(stories[1].start).toBeCloseTo(timed[5].start, 1);
    expect(stories[1].reasons).toContain("music");
  });

  test("gives silence one story", async () => {
    expect(startsOf(await segment({ audio: await measureFrames(mono(silence(30))) }))).toEqual([0]);
  });

  test("splits a language that it has not met by cohesion", async () => {
    const inGreekLetters = (text) =>
      text
        .toLowerCase()
        .replace(/[a-z]/g, (letter) => "αβγδεζηθικλμνξοπρστυφχψωάέ"[letter.charCodeAt(0) - 97]);
    const { stories } = await segment(untimed(SUBJECTS.flat().map(inGreekLetters)), { count: 3 });
    expect(stories.map(({ line }) => line)).toEqual([0, 5, 10]);
  });

  test("scores traditional script as it does simplified", async () => {
    const logOddsOf = async (text) => (await analyse(untimed(text.split(" ")))).logOdds;
    expect(await logOddsOf("今天開始下雨。 氣溫會繼續下降。 國家隊贏得比賽。 觀眾為他們歡呼。")).toEqual(
      await logOddsOf("今天开始下雨。 气温会继续下降。 国家队赢得比赛。 观众为他们欢呼。"),
    );
  });
});
