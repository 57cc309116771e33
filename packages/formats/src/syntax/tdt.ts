import { parseClock } from "./clock.ts";
import { problemAt } from "./problem.ts";

/** A line of a TDT file: SGML with unquoted attributes, which XML parsers drop. */
export interface TdtRecord {
  /** In capitals. */
  tag: string;
  /** By lower-case name. */
  attributes: Map<string, string>;
  /** What follows the tag. */
  text: string;
  line: number;
}

export function parseTdt(text: string): TdtRecord[] {
  const records: TdtRecord[] = [];
  text.split("\n").forEach((content, line) => {
    const opening = /^\s*<([a-z]+)/i.exec(content);
    if (!opening) return;
    const close = content.indexOf(">");
    if (close < 0) throw problemAt(line, "a tag has no closing >");
    const pairs = content.slice(0, close).matchAll(/\s(\w+)=(?:"([^"]*)"|(\S*))/g);
    const attributes = new Map(
      [...pairs].map(([, name, inQuotes, bare]) => [name.toLowerCase(), inQuotes ?? bare]),
    );
    records.push({ tag: opening[1].toUpperCase(), attributes, text: content.slice(close + 1).trim(), line });
  });
  return records;
}

/** A number that a record must have. */
export function tdtNumber({ tag, attributes, line }: TdtRecord, name: string): number {
  const value = parseClock(attributes.get(name.toLowerCase()) ?? "");
  if (Number.isNaN(value)) throw problemAt(line, `<${tag}> has no valid ${name}`);
  return value;
}
