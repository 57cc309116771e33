import { StoryseamError, type TextLine, type UntimedTranscript } from "@storyseam/core";
import { hasLetter, oneLine } from "../syntax/prose.ts";
import { withSpeakerLabels } from "./speakers.ts";

export function readPlainText(text: string): UntimedTranscript {
  const written: TextLine[] = [];
  text.split("\n").forEach((content, line) => {
    if (hasLetter(content)) written.push({ text: oneLine(content), line });
  });
  const lines = withSpeakerLabels(written).filter((line) => hasLetter(line.text));
  if (lines.length === 0) throw new StoryseamError("the file holds no words");
  return { kind: "untimed", lines };
}
