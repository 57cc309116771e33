import type { Interval } from "@storyseam/evaluation";

/** One line of the bench's output. Its ratio is storyseam's figure over the peer's. */
export interface Row {
  what: string;
  figure: number;
  /** Such as `s`, `MB` or `%`; none for a score. */
  unit?: string;
  interval?: Interval;
  peer?: { name: string; figure: number };
  target?: Target;
}

export type Target = { of: "figure" | "ratio" } & ({ atMost: number } | { atLeast: number });

/** A time in seconds, which may be at most so many times the peer's. */
export function timeRow(what: string, figure: number, peer: Row["peer"], atMost: number): Row {
  return { what, figure, unit: "s", peer, target: { of: "ratio", atMost } };
}

export function memoryRow(what: string, figure: number, atMost: number): Row {
  return { what, figure, unit: "MB", target: { of: "figure", atMost } };
}

export function meetsTarget({ figure, peer, target }: Row): boolean {
  if (!target) return true;
  const value = target.of === "ratio" ? figure / (peer?.figure ?? Number.NaN) : figure;
  return "atMost" in target ? value <= target.atMost : value >= target.atLeast;
}

const COLUMNS = { What: 52, storyseam: 20, Peer: 36, Ratio: 8, Target: 11, Result: 6 };

function tableLine(cells: string[]): string {
  return `| ${Object.values(COLUMNS)
    .map((width, at) => cells[at].padEnd(width))
    .join(" | ")} |`;
}

/** The head of a Markdown table, whose rows can be printed as they are measured. */
export const TABLE_HEAD: string = [
  Object.keys(COLUMNS),
  Object.values(COLUMNS).map((width) => "-".repeat(width)),
]
  .map(tableLine)
  .join("\n");

export function formatRow(row: Row): string {
  const { what, figure, unit = "", interval, peer, target } = row;
  const inUnit = (value: number) => `${Number(value.toPrecision(3))} ${unit}`.trim();
  const asRatio = (value: number) => `${Number(value.toPrecision(3))}×`;
  const asTarget = target?.of === "ratio" ? asRatio : inUnit;
  return tableLine([
    what,
    inUnit(figure) + (interval ? ` (${interval.low.toFixed(2)}–${interval.high.toFixed(2)})` : ""),
    peer ? `${peer.name}: ${inUnit(peer.figure)}` : "",
    peer ? asRatio(figure / peer.figure) : "",
    !target ? "" : "atMost" in target ? `≤ ${asTarget(target.atMost)}` : `≥ ${asTarget(target.atLeast)}`,
    !target ? "" : meetsTarget(row) ? "met" : "missed",
  ]);
}
