import { expect, test } from "vitest";
import { writeProsody } from "./prosody.ts";

test("rows are rounded to hundredths, and run on across pieces", () => {
  const f0Hz = new Float32Array(5000).fill(Number.NaN).fill(99.996, 1, 2);
  const frames = { f0Hz, intensityDb: new Float32Array(5000).fill(60.05).fill(-3.5, 0, 1) };
  const rows = [...writeProsody(frames, "csv")].join("").trimEnd().split("\n");
  expect(rows.slice(0, 3)).toEqual(["time,f0,intensity", "0.00,,-3.50", "0.01,100.00,60.05"]);
  expect(rows.slice(5000)).toEqual(["49.99,,60.05"]);
  expect(JSON.parse([...writeProsody(frames, "json")].join(""))[4999]).toEqual({
    time: 49.99,
    f0: null,
    intensity: 60.05,
  });
});
