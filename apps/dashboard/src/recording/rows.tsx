import type { JSX } from "preact";
import { useCurrentInView } from "./scrolling.ts";

/** Rows are drawn in groups, and the browser spends nothing on a group that is out of view. */
const GROUP_LENGTH = 20;

interface RowsProps {
  /** The current row is brought into view whenever this changes. */
  current: unknown;
  class: string;
  rows: JSX.Element[];
}

/** A scrolling list that stays quick with thousands of rows. */
export function Rows({ current, class: kind, rows }: RowsProps): JSX.Element {
  const list = useCurrentInView<HTMLDivElement>(current);
  return (
    <div ref={list} class={`rows ${kind}`}>
      {Array.from({ length: Math.ceil(rows.length / GROUP_LENGTH) }, (_, at) => (
        <ul key={at}>{rows.slice(at * GROUP_LENGTH, (at + 1) * GROUP_LENGTH)}</ul>
      ))}
    </div>
  );
}
