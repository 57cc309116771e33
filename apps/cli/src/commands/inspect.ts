import { type Inspection, inspectFile } from "@storyseam/archive";
import type { Reference } from "@storyseam/core";
import { fullClock, type ReadOptions } from "@storyseam/formats";
import { reporting } from "../progress.ts";
import { type Field, printFields, printJson } from "../terminal.ts";

const SHOWN_CHARACTERS = 100;

export async function run(file: string, options: ReadOptions & { format: "table" | "json" }): Promise<void> {
  const inspection = await inspectFile(file, { ...options, ...reporting });
  await (options.format === "json" ? printJson(inspection) : printFields(fieldsOf(inspection)));
}

function fieldsOf(found: Inspection): Field[] {
  if (found.kind === "stories") return [["Kind", found.description], ...storyFields(found)];
  if (found.kind === "audio") {
    return [
      ["Kind", "audio"],
      ["Length", fullClock(found.seconds)],
      ["Sample rate", `${found.sampleRate} Hz`],
      ["Channels", found.channels],
      ...(found.chapters ? storyFields(found.chapters) : []),
    ];
  }
  const { description, language, start, end, timing, speakers, text } = found;
  return [
    ["Kind", description],
    ["Language", language],
    [
      "Times",
      start === null || end === null ? "none" : `of ${timing}, ${fullClock(start)} to ${fullClock(end)}`,
    ],
    ["Speakers", speakers.join(", ") || "not named"],
    ["Text", text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text],
  ];
}

function storyFields({ unit, start = 0, boundaries, titles = [] }: Reference): Field[] {
  return [start, ...boundaries].map((place, at) => [
    `Story ${at + 1}`,
    `${unit === "line" ? `line ${place + 1}` : fullClock(place)}  ${titles[at] ?? ""}`.trimEnd(),
  ]);
}
