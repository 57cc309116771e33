import { parseClock } from "./clock.ts";
import { hasLetter } from "./prose.ts";

/** A line of a transcript or of show notes that carries a time. */
export interface StampedLine {
  seconds: number;
  /** A speaker or a title in front of the stamp. */
  before: string;
  after: string;
  /** Whether the line opens with `[`, as transcripts' stamps do. */
  isBracketed: boolean;
}

const CLOCK = String.raw`\d{1,3}[:：]\d\d(?:[:：]\d\d)?(?:[.,]\d{1,3})?`;
/** A time or a range, perhaps in brackets, in bold or as a Markdown link. */
const STAMP = new RegExp(
  String.raw`(?:\*\*)?([[(（【])?(?<![\d:])(${CLOCK})(?: ?[-–~] ?${CLOCK})?(?!:?\d)(?:\]\([^()\s]{0,300}\)|[\])）】])?(?:\*\*)?`,
);
const LONGEST_LEAD = 500;

/** Splits a text at stamps in square brackets, keeping the times. */
export const INLINE_STAMP: RegExp = new RegExp(String.raw`\[(${CLOCK})\]`);

/** A stamp counts at either end of a line, or in brackets after a name. Elsewhere it is a time of day. */
export function stampedLine(content: string): StampedLine | undefined {
  const line = content.trim();
  const stamp = STAMP.exec(line.slice(0, LONGEST_LEAD));
  if (!stamp) return undefined;
  const lead = line.slice(0, stamp.index).replace(/^(?:[-*+•#>]{1,6}|\d{1,3}[.)、])\s/, "");
  const before = hasLetter(lead) ? lead.trim().replace(/ ?[-–—|:：]$/, "") : "";
  const after = line.slice(stamp.index + stamp[0].length).replace(/^\s*(?:[-–—|]\s|[:：])?\s*/, "");
  // A name has a colon on one side of the stamp or the other.
  const followsName =
    stamp[1] !== undefined &&
    before.length <= 30 &&
    /[:：]/.test(line.slice(0, line.length - after.length).replace(stamp[0], ""));
  if (before && after && !followsName) return undefined;
  return { seconds: parseClock(stamp[2]), before, after, isBracketed: line.startsWith("[") };
}
