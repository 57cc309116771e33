import * as v from "valibot";
import { finite } from "../schema.ts";
import { layOut } from "./layers.ts";
import type { SequenceNetwork } from "./network.ts";
import { rowWidth } from "./scaling.ts";

const MOST_COLUMNS = 4096;

/** Checks a network that was read from JSON. */
export const sequenceNetworkSchema: v.GenericSchema<SequenceNetwork> = v.pipe(
  v.object({
    kind: v.literal("sequence"),
    columns: v.pipe(v.array(v.string()), v.maxLength(MOST_COLUMNS)),
    centres: finite,
    spreads: finite,
    members: v.array(finite),
    bias: v.pipe(v.number(), v.finite()),
  }),
  v.check(
    ({ columns, centres, spreads, members }) =>
      [centres, spreads].every(({ length }) => length === columns.length) &&
      members.every(({ length }) => length === layOut(rowWidth({ columns })).parameterCount),
    "the network's arrays do not fit its columns",
  ),
);
