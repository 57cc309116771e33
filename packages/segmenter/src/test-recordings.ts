import type { Recording } from "@storyseam/core";
import type { Analysis } from "./analysis.ts";

/** Three short stories, a sentence a line. */
export const SUBJECTS: string[][] = [
  [
    "The harbour ferry returns to service on Monday after a winter of repairs.",
    "Engineers replaced both engines of the ferry and painted its hull.",
    "Passengers will find new seats on the upper deck.",
    "The harbour master expects the ferry to cross twelve times a day.",
    "Tickets for the ferry cost the same as last summer.",
  ],
  [
    "Apple growers in the valley report their best harvest in a decade.",
    "A mild spring spared the apple blossom from frost.",
    "Orchards have hired extra pickers to bring the harvest in.",
    "Much of the apple crop will be pressed for cider.",
    "Growers hope that prices will hold until the autumn.",
  ],
  [
    "The city library opens a new reading room for children this week.",
    "Volunteers collected four thousand picture books for the library.",
    "Authors will read aloud there every Saturday morning.",
    "The reading room stays open until eight in the evening.",
    "Library cards remain free for every child.",
  ],
];

export function untimed(texts: string[]): Recording {
  return { transcript: { kind: "untimed", lines: texts.map((text, line) => ({ text, line })) } };
}

/** The analysis of audio whose candidates have these log-odds at these seconds. */
export function heard(duration: number, logOddsAt: Record<number, number>, slack = 0): Analysis {
  const places = Float64Array.from(Object.keys(logOddsAt), Number).sort();
  return {
    language: "und",
    duration,
    places,
    span: { start: 0, end: duration },
    logOdds: places.map((place) => logOddsAt[place]),
    decoding: { slack, cohesionWeight: 0 },
    sources: [],
    notes: [],
  };
}
