import fc from "fast-check";
import { expect, test } from "vitest";
import { pieceNames } from "./piece-names.ts";

test("a name keeps the words of its title", () => {
  expect(pieceNames(["../CON: 新闻, today", "", "=1+1"])).toEqual(["01-CON-新闻-today", "02", "03-1-1"]);
});

test("names are safe, short, distinct and in order, whatever the titles", () => {
  const title = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: "grapheme", minLength: 200, maxLength: 300 }),
  );
  const property = fc.property(fc.array(title, { maxLength: 12 }), (titles) => {
    const names = pieceNames([...titles, ...titles]);
    expect([...new Set(names)].sort()).toEqual(names);
    for (const name of names) {
      expect(name).toMatch(/^\d[^\s\p{Cc}\p{Cs}/\\:*?"<>|.$`]*$/u);
      expect(Buffer.byteLength(name)).toBeLessThan(130);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
