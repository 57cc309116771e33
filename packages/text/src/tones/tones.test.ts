import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "../tokens.ts";
import { tonesAfter, tonesBefore } from "./index.ts";
import { readNumber } from "./numbers.ts";

function tonesAcross(before: string, after: string) {
  const text = { texts: [before, after], tokens: tokenize([before, after]) };
  const places = [text.tokens.textStarts[1]];
  return [tonesBefore(text, places)[0], tonesAfter(text, places)[0]];
}

test.each([
  ["联合国秘书长", "安南抵达", 3, 1],
  ["时间很长", "长大以后", 2, 3],
  ["他喜欢音乐", "都市生活", 4, 1],
  ["聯合國秘書長", "長江大橋", 3, 2],
  ["成效顯著", "著名作家", 4, 4],
  ["他走了。", "OK", 0, 0],
  ["很好", "很好", 3, 2],
  ["第一", "不要", 1, 2],
  ["增长了15%", "50%的人", 3, 3],
  ["一共300", "1998年", 3, 1],
  ["比分是3比2", "2個人", 4, 3],
])("%s | %s has tones %i and %i", (before, after, ...tones) => {
  expect(tonesAcross(before, after)).toEqual(tones);
});

test.each([
  ["15", "", "十五"],
  ["110", "", "一百一十"],
  ["2,005", "人", "两千零五"],
  ["2005", "年", "二零零五"],
  ["100300", "", "十万零三百"],
  ["3.14", "", "三点一四"],
  ["010", "", "零一零"],
  ["2", "月", "二"],
  ["2", "。", "二"],
  ["2", "%", "百分之二"],
])("%s%s is read %s", (number, after, spoken) => {
  expect(readNumber(number, "", after)).toBe(spoken);
});

test("any text and any place give a label from 0 to 4", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(..."长行12.,%a 。𠮷著２") }));
  const property = fc.property(texts, fc.array(fc.integer({ min: -2, max: 40 })), (texts, places) => {
    const text = { texts, tokens: tokenize(texts) };
    return [...tonesBefore(text, places), ...tonesAfter(text, places)].every((tone) => tone <= 4);
  });
  fc.assert(property, { seed: 1 });
});
