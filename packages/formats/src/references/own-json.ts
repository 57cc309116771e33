import type { Reference, Segmentation } from "@storyseam/core";
import * as v from "valibot";
import { type JsonObject, validated } from "../syntax/json.ts";

function ascends(places: number[]): boolean {
  return places.every((place, index) => index === 0 || place >= places[index - 1]);
}

const place = () => v.pipe(v.number(), v.finite(), v.minValue(0));
const index = () =>
  v.pipe(
    place(),
    v.check((value) => Number.isInteger(value), "should be a whole number"),
  );

/** `.ref.json`. */
export function referenceOfJson(json: JsonObject): Reference {
  const unit = json.unit === "line" ? index : place;
  const fields = v.object({
    language: v.optional(v.string()),
    unit: v.picklist(["second", "line"]),
    boundaries: v.pipe(v.array(unit()), v.check(ascends, "should be in ascending order")),
    titles: v.optional(v.array(v.string())),
    start: v.optional(place()),
    end: v.optional(place()),
    uncertain: v.optional(v.array(place())),
  });
  return validated(
    json,
    v.pipe(
      fields,
      v.check(
        ({ titles, boundaries }) => !titles || titles.length === boundaries.length + 1,
        "should have one title for each story, which is one more than its boundaries",
      ),
    ),
  );
}

/** `.stories.json`, with any fields that a later version adds. */
export function segmentationOfJson(json: JsonObject): Segmentation {
  const isTimed = json.duration !== null;
  const words = v.optional(v.array(v.string()), () => []);
  const fields = {
    start: isTimed ? place() : v.null(),
    end: isTimed ? place() : v.null(),
    line: isTimed ? v.optional(index()) : index(),
    column: v.optional(index()),
    title: v.string(),
    confidence: v.pipe(place(), v.maxValue(1)),
    keywords: words,
    reasons: words,
  };
  const story = v.looseObject({ ...fields, stories: v.optional(v.array(v.looseObject(fields))) });
  const stories = v.pipe(
    v.array(story),
    v.check((all) => all.length > 0, "should not be empty"),
    v.check((all) => ascends(all.map(({ start, line }) => start ?? line ?? 0)), "should be in order"),
  );
  return validated(
    json,
    v.looseObject({
      version: v.literal(1),
      language: v.string(),
      duration: v.nullable(place()),
      stories,
      warnings: v.optional(v.array(v.string())),
    }),
  );
}
