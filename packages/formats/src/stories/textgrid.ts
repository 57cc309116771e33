import { StoryseamError } from "@storyseam/core";
import type { IntervalTier } from "../syntax/textgrid.ts";

/**
 * A Praat TextGrid from 0 to `duration` seconds, in the long text form. A tier must cover that range once, so
 * gaps become empty intervals and an interval that overlaps the one before it is cut.
 */
export function writeTextGrid(tiers: readonly IntervalTier[], { duration }: { duration: number }): string {
  if (!(duration > 0)) throw new StoryseamError("a TextGrid needs a recording longer than 0 s");
  const inQuotes = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const range = ["xmin = 0", `xmax = ${duration}`];
  const items = tiers.flatMap((tier, index) => {
    const intervals = covering(tier.intervals, duration);
    return block(`item [${index + 1}]:`, [
      'class = "IntervalTier"',
      `name = ${inQuotes(tier.name)}`,
      ...range,
      `intervals: size = ${intervals.length}`,
      ...intervals.flatMap(({ start, end, text }, at) =>
        block(`intervals [${at + 1}]:`, [`xmin = ${start}`, `xmax = ${end}`, `text = ${inQuotes(text)}`]),
      ),
    ]);
  });
  const header = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", ...range, "tiers? <exists>"];
  return `${[...header, `size = ${tiers.length}`, ...block("item []:", items)].join("\n")}\n`;
}

function block(heading: string, lines: string[]): string[] {
  return [heading, ...lines.map((line) => `    ${line}`)];
}

function covering(intervals: IntervalTier["intervals"], duration: number): IntervalTier["intervals"] {
  const whole: IntervalTier["intervals"] = [];
  let covered = 0;
  const extendTo = (time: number, text: string) => {
    const end = Math.min(time, duration);
    if (end > covered) whole.push({ start: covered, end, text });
    covered = Math.max(covered, end);
  };
  for (const { start, end, text } of intervals.toSorted((a, b) => a.start - b.start)) {
    extendTo(start, "");
    extendTo(end, text);
  }
  extendTo(duration, "");
  return whole;
}
