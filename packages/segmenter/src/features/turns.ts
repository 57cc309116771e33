import { Mark } from "@storyseam/text";
import { firstAtLeast } from "../sorted.ts";
import type { Wording } from "../wording.ts";
import { type Columns, column } from "./columns.ts";

/** A shorter turn is a listener's "yes", which does not take the floor. */
const LEAST_FLOOR_WORDS = 5;

/** Each token's speaker. */
export function speakerOfTokens({ tokens }: Wording, speakers: Int32Array): Int32Array {
  const speakerOf = new Int32Array(tokens.ids.length);
  for (const [text, speaker] of speakers.entries()) {
    speakerOf.fill(speaker, tokens.textStarts[text], tokens.textStarts[text + 1]);
  }
  return speakerOf;
}

/** Who has the floor around each candidate, and whether that is the one who leads the talk. */
export function turnFeatures(wording: Wording, places: Int32Array): Columns {
  if (!wording.speakers) return {};
  const { tokensPerWord } = wording;
  const { marks } = wording.tokens;
  const speakerOf = speakerOfTokens(wording, wording.speakers);
  const rows = places.length;
  const turnStarts = findTurns(speakerOf, 0);
  const floorStarts = findTurns(speakerOf, LEAST_FLOOR_WORDS * tokensPerWord);

  const people: { tokens: number; turns: number; questions: number; opening: number }[] = [];
  for (let token = 0; token < speakerOf.length; token++) {
    people[speakerOf[token]] ??= { tokens: 0, turns: 0, questions: 0, opening: 0 };
    const person = people[speakerOf[token]];
    person.tokens++;
    if (marks[token] === Mark.question) person.questions++;
    if (token < 200 * tokensPerWord) person.opening += 1 / (200 * tokensPerWord);
  }
  for (const start of floorStarts.slice(0, -1)) people[speakerOf[start]].turns++;
  const questionCount = people.reduce((count, { questions }) => count + questions, 0);
  const who = (row: number) => people[speakerOf[places[row]]];
  const share = (row: number) => who(row).tokens / marks.length;

  /** Words between the candidate and the start of the turn that is `offset` turns from its own. */
  const wordsToTurn = (starts: number[], offset: number) =>
    column(rows, (row) => {
      const start = starts[firstAtLeast(starts, places[row] + 1) - 1 + offset] ?? Number.NaN;
      return Math.abs(start - places[row]) / tokensPerWord;
    });
  const turnsWithin = (reach: number) =>
    column(rows, (row) => {
      const [here, there] = [places[row], places[row] + reach * tokensPerWord];
      return Math.abs(firstAtLeast(turnStarts, there) - firstAtLeast(turnStarts, here));
    });
  return {
    "speaker.intoTurn": wordsToTurn(turnStarts, 0),
    "speaker.leftOfTurn": wordsToTurn(turnStarts, 1),
    "speaker.intoFloor": wordsToTurn(floorStarts, 0),
    "speaker.leftOfFloor": wordsToTurn(floorStarts, 1),
    "speaker.sinceLastFloor": wordsToTurn(floorStarts, -1),
    "speaker.untilNextFloorEnds": wordsToTurn(floorStarts, 2),
    "speaker.turnsBefore": turnsWithin(-80),
    "speaker.turnsAfter": turnsWithin(80),
    "speaker.share": column(rows, share),
    "speaker.shareOfOpening": column(rows, (row) => who(row).opening),
    "speaker.turnLength": column(rows, (row) => (share(row) * floorStarts.length) / (who(row).turns + 1)),
    "speaker.questionRate": column(
      rows,
      (row) => (who(row).questions + 1) / (questionCount * share(row) + 1),
    ),
    ...shareFeatures(speakerOf, places, 60, tokensPerWord),
    ...shareFeatures(speakerOf, places, 250, tokensPerWord),
  };
}

/** The first token of each turn that is longer than `leastTokens`, and last the number of tokens. */
function findTurns(speakerOf: Int32Array, leastTokens: number): number[] {
  const starts = [0];
  for (let start = 0, end = 1; end <= speakerOf.length; end++) {
    if (end < speakerOf.length && speakerOf[end] === speakerOf[start]) continue;
    if (end - start > leastTokens && speakerOf[start] !== speakerOf[starts[starts.length - 1]])
      starts.push(start);
    start = end;
  }
  return [...starts, speakerOf.length];
}

/** The speaker's share of the words on each side, and how far everyone's shares differ between the sides. */
function shareFeatures(
  speakerOf: Int32Array,
  places: Int32Array,
  words: number,
  tokensPerWord: number,
): Columns {
  const reach = Math.round(words * tokensPerWord);
  const speakerCount = speakerOf.reduce((most, speaker) => Math.max(most, speaker + 1), 0);
  const [left, right] = [new Int32Array(speakerCount), new Int32Array(speakerCount)];
  let difference = 0;
  const move = (side: Int32Array, token: number, step: number) => {
    if (token < 0 || token >= speakerOf.length) return;
    const speaker = speakerOf[token];
    difference -= Math.abs(left[speaker] - right[speaker]);
    side[speaker] += step;
    difference += Math.abs(left[speaker] - right[speaker]);
  };
  const [before, after, shift] = [0, 1, 2].map(() => new Float32Array(places.length));
  for (let row = 0, token = -reach; row < places.length; row++) {
    for (; token < places[row]; token++) {
      move(left, token - reach, -1);
      move(left, token, 1);
      move(right, token, -1);
      move(right, token + reach, 1);
    }
    before[row] = left[speakerOf[token]] / reach;
    after[row] = right[speakerOf[token]] / reach;
    shift[row] = difference / reach;
  }
  return {
    [`speaker.shareBefore${words}`]: before,
    [`speaker.shareAfter${words}`]: after,
    [`speaker.shift${words}`]: shift,
  };
}
