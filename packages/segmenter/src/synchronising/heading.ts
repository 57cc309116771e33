import type { TextLine } from "@storyseam/core";

const LONGEST_HEADING = 100;
/** How many lines show what the rest are like. */
const SAMPLE_LINES = 200;
const CLOSED = /[.!?。！？…,，;；:：]["'”’」』)） ]{0,3}$/;

const isClosed = ({ text }: TextLine) => CLOSED.test(text.slice(-4));
const hasCapital = ({ text }: TextLine) => /\p{Lu}/u.test(text);
const hasSmallLetter = ({ text }: TextLine) => /\p{Ll}/u.test(text);

/** The lines without a title on top, which nobody says: a short first line that is set apart from the rest. */
export function withoutHeading(lines: TextLine[]): TextLine[] {
  const [first] = lines;
  const rest = lines.slice(1);
  if (rest.length === 0 || first.text.length > LONGEST_HEADING) return lines;
  const isHeading =
    first.text.startsWith("# ") ||
    standsAboveOnlyBlank(lines) ||
    (!isClosed(first) && isUnlikeSpeech(first, rest.slice(0, SAMPLE_LINES)));
  return isHeading ? rest : lines;
}

function standsAboveOnlyBlank(lines: TextLine[]): boolean {
  const followsBlank = ({ line }: TextLine, at: number) => at > 0 && line > lines[at - 1].line + 1;
  return lines.length > 6 && lines.findLastIndex(followsBlank) === 1;
}

/** Where the others have no punctuation either, a title shows by its shortness, or by capitals that they lack. */
function isUnlikeSpeech(first: TextLine, others: TextLine[]): boolean {
  const shareThat = (isSo: (line: TextLine) => boolean) => others.filter(isSo).length / others.length;
  const { length } = first.text;
  const isFarShorter =
    others.every(({ text }) => text.length > length) &&
    shareThat(({ text }) => text.length > 2 * length) > 0.5;
  const isAloneInCapitals = hasCapital(first) && others.some(hasSmallLetter) && !others.some(hasCapital);
  return shareThat(isClosed) > 0.8 || isFarShorter || isAloneInCapitals;
}
