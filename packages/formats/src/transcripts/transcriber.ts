import type { Cue, TimedTranscript } from "@storyseam/core";
import { elementsNamed, parseXml, timeAttribute, type XmlElement } from "../syntax/xml.ts";
import { timedTranscript } from "./cues.ts";

/** Transcriber's `.trs`. */
export function readTranscriber(text: string): TimedTranscript {
  const document = parseXml(text);
  const names = new Map(
    elementsNamed(document, "Speaker").map(({ attributes }) => [attributes.id, attributes.name]),
  );
  const cues = elementsNamed(document, "Turn").flatMap((turn) => {
    const speakers = (turn.attributes.speaker ?? "").split(" ").map((id) => names.get(id) ?? id);
    return cuesOfTurn(turn, speakers, text);
  });
  return timedTranscript(cues, elementsNamed(document, "Trans")[0]?.attributes.lang);
}

/** Words follow empty tags: `<Sync>` gives their time, and `<Who>` their speaker where several overlap. */
function cuesOfTurn(turn: XmlElement, speakers: string[], text: string): Cue[] {
  const end = timeAttribute(turn, "endTime", text);
  const cues: Cue[] = [
    { start: timeAttribute(turn, "startTime", text), end, text: "", speaker: speakers[0] },
  ];
  let firstOpen = 0;
  for (const child of turn.children) {
    const cue = cues[cues.length - 1];
    if (typeof child === "string") cue.text += child;
    else if (child.name === "Who")
      cues.push({ ...cue, text: "", speaker: speakers[Number(child.attributes.nb) - 1] });
    else if (child.name === "Sync") {
      const start = timeAttribute(child, "time", text);
      while (firstOpen < cues.length) cues[firstOpen++].end = start;
      cues.push({ start, end, text: "", speaker: cue.speaker });
    }
  }
  return cues;
}
