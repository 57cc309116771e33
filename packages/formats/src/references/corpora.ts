import { type Reference, StoryseamError } from "@storyseam/core";
import { parseTdt, type TdtRecord, tdtNumber } from "../syntax/tdt.ts";
import { elementsNamed, parseXml, timeAttribute } from "../syntax/xml.ts";
import { referenceOfChapters } from "./marks.ts";

/** Each section of a Transcriber file is a story, titled by its topic. */
export function readTranscriberSections(text: string): Reference {
  const document = parseXml(text);
  const topics = new Map(
    elementsNamed(document, "Topic").map(({ attributes }) => [attributes.id, attributes.desc]),
  );
  return referenceOfChapters(
    elementsNamed(document, "Section").map((section) => ({
      start: timeAttribute(section, "startTime", text),
      end: timeAttribute(section, "endTime", text),
      title: topics.get(section.attributes.topic) ?? "",
    })),
  );
}

/** A TDT boundary table. Neighbours that are not news merge, as in NIST's scoring. */
export function readTdtBoundaries(text: string): Reference {
  const all = parseTdt(text).filter(({ tag }) => tag === "BOUNDARY");
  const isTimed = all.some(({ attributes }) => attributes.has("bsec"));
  const units = all
    .filter(({ attributes }) => isTimed || attributes.has("brecid"))
    .filter((unit, at, placed) => at === 0 || isNews(unit) || isNews(placed[at - 1]));
  if (units.length === 0) throw new StoryseamError("the table holds no boundaries");
  if (isTimed) {
    const marks = units.map((unit) => ({
      start: tdtNumber(unit, "Bsec"),
      end: tdtNumber(unit, "Esec"),
      title: "",
    }));
    const { titles: _, ...reference } = referenceOfChapters(marks);
    const skipped = all
      .filter((unit) => !isNews(unit))
      .map((unit) => ({ start: tdtNumber(unit, "Bsec"), end: tdtNumber(unit, "Esec") }));
    return { ...reference, ...(skipped.length > 0 && { skipped }) };
  }
  // Word `n` of an untimed token file is on its line `n`.
  const lines = units.map((unit) => Math.floor(tdtNumber(unit, "Brecid"))).sort((a, b) => a - b);
  return { unit: "line", boundaries: lines.slice(1) };
}

function isNews({ attributes }: TdtRecord): boolean {
  return !attributes.get("doctype")?.toUpperCase().startsWith("MISC");
}
