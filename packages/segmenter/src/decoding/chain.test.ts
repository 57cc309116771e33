import { seededRandom } from "@storyseam/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pathProbabilities } from "./chain.ts";

function randomChain(seed, last, spread) {
  const random = seededRandom(seed);
  const draw = () => spread * (random() - 0.5);
  const lengthAt = (from) => Math.min(last - from, 1 + Math.floor(4 * random()));
  return {
    logOdds: Float64Array.from({ length: last + 1 }, (_, node) => (node % last === 0 ? 0 : draw())),
    stories: Array.from({ length: last }, (_, from) => Float64Array.from({ length: lengthAt(from) }, draw)),
  };
}

function byEveryPath({ logOdds, stories }, tilt) {
  const last = stories.length;
  const paths = Array.from({ length: 2 ** (last - 1) }, (_, bits) => {
    const nodes = [...logOdds.keys()].filter((node) => node % last === 0 || bits & (1 << (node - 1)));
    const scoreOf = (from, to) =>
      stories[from][Math.min(to - from, stories[from].length) - 1] + logOdds[to] + tilt;
    return { nodes, score: nodes.slice(1).reduce((total, to, at) => total + scoreOf(nodes[at], to), 0) };
  });
  const best = Math.max(...paths.map(({ score }) => score));
  const massOf = (some) => some.reduce((total, { score }) => total + Math.exp(score - best), 0);
  return [...logOdds.keys()]
    .slice(1, -1)
    .map((node) => massOf(paths.filter(({ nodes }) => nodes.includes(node))) / massOf(paths));
}

test("probabilities are those of adding up every path, even where sums must be rescaled", () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom(2, 40),
      fc.constantFrom(-60, -1, 0, 2, 60),
      (seed, last, spread, tilt) => {
        const chain = randomChain(seed, last, spread);
        expect([...pathProbabilities(chain)(tilt).subarray(1, -1)]).toEqual(
          byEveryPath(chain, tilt).map((chance) => expect.closeTo(chance, 8)),
        );
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("a very long chain neither overflows nor drifts", () => {
  const last = 20_000;
  const stories = Array.from({ length: last }, (_, from) => new Float64Array(Math.min(3, last - from)));
  const chances = pathProbabilities({ logOdds: new Float64Array(last + 1), stories })(Math.log(3));
  expect(chances.subarray(1, -1).every((chance) => Math.abs(chance - 0.75) < 1e-9)).toBe(true);
});
