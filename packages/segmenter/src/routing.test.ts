import { expect, test } from "vitest";
import { route } from "./routing.ts";
import { untimed } from "./test-recordings.ts";
import { learnProfiles } from "./training/profiles.ts";
import { readWording } from "./wording.ts";

const CHAT = "yeah well you know i think so. ";
const NEWS = "the minister announced a new budget yesterday. ";
const read = (text) => readWording(untimed([text]).transcript);

async function routeOf(text, genre) {
  const [chat, news] = learnProfiles([[await read(CHAT)], [await read(NEWS)]]);
  const cards = [
    { name: "chat", genre: "talk", profile: chat, leastLikeness: 0.9 },
    { name: "news", genre: "news", profile: news, leastLikeness: 0.9 },
  ];
  return route(await read(text), cards, genre);
}

test("a text like a corpus's own is kin to it, and one with a share of other words only resembles it", async () => {
  expect(await routeOf(CHAT.repeat(3))).toEqual({ name: "chat", resemblance: 1, kinship: 1 });
  expect(await routeOf(`${CHAT}entropy grows with temperature.`)).toEqual({
    name: "chat",
    resemblance: 1,
    kinship: 0,
  });
  expect(await routeOf("entropy grows with temperature.")).toMatchObject({ resemblance: 0, kinship: 0 });
});

test("a genre that is named outranks likeness", async () => {
  expect(await routeOf(CHAT, "news")).toEqual({ name: "news", resemblance: 0.8, kinship: 0.8 });
});
