import type { TextLine } from "@storyseam/core";

const LONGEST_HEADING = 100;
const CLOSED = /[.!?。！？…,，;；:：]["'”’」』)） ]{0,3}$/;

/** The lines without a title on top, which nobody says: a short first line that is set apart from the rest. */
export function withoutHeading(lines: TextLine[]): TextLine[] {
  const [first] = lines;
  const rest = lines.slice(1);
  if (rest.length === 0 || first.text.length > LONGEST_HEADING) return lines;
  const isClosed = ({ text }: TextLine) => CLOSED.test(text.slice(-4));
  const followsBlank = ({ line }: TextLine, at: number) => line > lines[at].line + 1;
  const isHeading =
    first.text.startsWith("# ") ||
    (!isClosed(first) && rest.filter(isClosed).length > 0.8 * rest.length) ||
    (rest.length > 5 && rest.findLastIndex(followsBlank) === 0);
  return isHeading ? rest : lines;
}
