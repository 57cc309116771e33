import { Mark } from "@storyseam/text";
import { firstAtLeast } from "../sorted.ts";
import type { Wording } from "../wording.ts";
import { type Columns, column } from "./columns.ts";

/** Where each candidate lies, how long the sentences around it are, and which of them are questions. */
export function formFeatures(wording: Wording, places: Int32Array): Columns {
  const { tokensPerWord, punctuated } = wording;
  const { marks, textStarts } = wording.tokens;
  const rows = places.length;
  const placeAt = (row: number) => (row < 0 ? 0 : row < rows ? places[row] : marks.length);
  const words = (from: number, to: number) =>
    column(rows, (row) => (placeAt(row + to) - placeAt(row + from)) / tokensPerWord);
  const intoText = (row: number) => places[row] - textStarts[firstAtLeast(textStarts, places[row] + 1) - 1];
  const columns: Columns = {
    "position.share": column(rows, (row) => places[row] / marks.length),
    "position.wordsBefore": words(-rows, 0),
    "position.wordsAfter": words(0, rows),
    "sentence.before": words(-1, 0),
    "sentence.after": words(0, 1),
    "sentence.secondBefore": words(-2, -1),
    "sentence.secondAfter": words(1, 2),
    "sentence.fiveBefore": words(-5, 0),
    "sentence.fiveAfter": words(0, 5),
    "sentence.meanLength": column(rows, () => Math.round(2 * Math.log2(marks.length / rows / tokensPerWord))),
    "sentence.wordsIntoText": column(rows, (row) => intoText(row) / tokensPerWord),
  };
  if (!punctuated) return columns;

  const questionEnds = [...marks.keys()].filter((token) => marks[token] === Mark.question);
  const questionsBefore = (token: number) => firstAtLeast(questionEnds, token);
  const wordsToQuestion = (offset: number) =>
    column(rows, (row) => {
      const question = questionEnds[questionsBefore(places[row]) + offset] ?? Infinity;
      return Math.min(Math.abs(question - places[row]) / tokensPerWord, 500);
    });
  const questionsWithin = (reach: number) =>
    column(rows, (row) =>
      Math.abs(questionsBefore(places[row] + reach * tokensPerWord) - questionsBefore(places[row])),
    );
  return {
    ...columns,
    "sentence.markBefore": column(rows, (row) => marks[places[row] - 1]),
    "question.here": column(rows, (row) => marks[placeAt(row + 1) - 1]),
    "question.wordsSince": wordsToQuestion(-1),
    "question.wordsUntil": wordsToQuestion(0),
    "question.countBefore": questionsWithin(-100),
    "question.countAfter": questionsWithin(100),
  };
}
