import { seededRandom } from "@storyseam/core";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { eventGradient, eventShares } from "./events.ts";
import { fitSequenceNetwork } from "./fit.ts";
import { predictSequence } from "./network.ts";
import { Passes } from "./passes.ts";
import { sequenceNetworkSchema } from "./schema.ts";

/** An event comes two rows after each signal, so no row tells of its own. Labels are up to a row off. */
function delayed(seed, rowCount) {
  const random = seededRandom(seed);
  const signal = Float32Array.from({ length: rowCount }, () => 0.3 * random());
  const [events, rows] = [[], []];
  for (let row = 8; row < rowCount - 4; row += 8 + Math.floor(12 * random())) {
    signal[row - 2] = 1;
    rows.push(row);
    events.push({ first: row - Math.floor(3 * random()), likelihoods: [1, 1, 1] });
  }
  const noise = signal.map(() => (random() < 0.1 ? Number.NaN : random()));
  return {
    table: { rowCount, columns: { signal, noise } },
    events,
    rows,
    known: new Uint8Array(rowCount).fill(1),
    visits: 25,
  };
}

describe("a sequence network", () => {
  const sequences = Array.from({ length: 40 }, (_, seed) => delayed(seed, 150));
  const network = fitSequenceNetwork(sequences, { learningRate: 0.01 });

  it("finds the very row from rough labels, by what came before, in a table longer than one pass", () => {
    const { table, rows } = delayed(99, 5000);
    const margins = predictSequence(network, table);
    const found = [...margins.keys()].filter((row) => margins[row] > 0);
    expect(found.filter((row) => rows.includes(row)).length).toBeGreaterThan(
      0.9 * Math.max(rows.length, found.length),
    );
  });

  it("is the same for the same seed, and after a trip through JSON", () => {
    const few = sequences.slice(0, 2);
    expect(fitSequenceNetwork(few, { seed: 1 })).toEqual(fitSequenceNetwork(few, { seed: 1 }));
    expect(fitSequenceNetwork(few, { seed: 2 })).not.toEqual(fitSequenceNetwork(few, { seed: 1 }));
    expect(v.parse(sequenceNetworkSchema, JSON.parse(JSON.stringify(network)))).toEqual(network);
    expect(v.is(sequenceNetworkSchema, { ...network, members: [[1, 2]] })).toBe(false);
  });

  it("takes empty tables and missing columns, and refuses events that overlap", () => {
    expect(predictSequence(network, { rowCount: 0, columns: {} })).toHaveLength(0);
    expect(predictSequence(network, { rowCount: 3, columns: {} }).every(Number.isFinite)).toBe(true);
    const events = [0, 1].map((first) => ({ first, likelihoods: [1, 1] }));
    expect(() => fitSequenceNetwork([{ ...sequences[0], events }])).toThrow(/overlap/);
  });
});

it("shares an event among its rows by odds times likelihood", () => {
  const events = [{ first: 1, likelihoods: [1, 2] }];
  const margins = Float64Array.of(0, Math.log(3), Math.log(0.5), 0);
  expect([...eventShares(events, margins)]).toEqual([0, 0.75, 0.25, 0].map((share) => expect.closeTo(share)));
  expect([...eventGradient({ events, known: Uint8Array.of(1, 1, 1, 0) }, margins)]).toEqual(
    [0.5, 0, 1 / 3 - 0.25, 0].map((slope) => expect.closeTo(slope)),
  );
});

it("gives each layer the gradient that finite differences give", () => {
  const random = seededRandom(3);
  const passes = new Passes(8);
  const { parameters, gradient, layers } = passes;
  parameters.set(parameters.map(() => 0.4 * (random() - 0.5)));
  const rows = Int8Array.from({ length: 8 * 7 }, () => 7 * random() - 3.5);
  const slopes = Float64Array.from({ length: 7 }, () => random() - 0.5);
  const loss = () => passes.forward(rows).reduce((sum, margin, row) => sum + margin * slopes[row], 0);
  loss();
  passes.backward(slopes);
  const start = parameters.slice();
  for (const { matrix, bias } of layers.all) {
    const direction = start.map((_, at) => (at >= matrix && at < bias ? Math.sign(gradient[at]) : 0));
    const [above, below] = [1e-4, -1e-4].map((step) => {
      parameters.set(start.map((value, at) => value + step * direction[at]));
      return loss();
    });
    const expected = direction.reduce((sum, sign, at) => sum + sign * gradient[at], 0);
    expect((above - below) / 2e-4 / expected).toBeCloseTo(1, 1);
  }
});
