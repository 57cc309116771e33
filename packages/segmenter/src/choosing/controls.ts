import { StoryseamError } from "@storyseam/core";
import type { Analysis } from "../analysis.ts";
import { boundaryPositions, endOf, placesOf, positionOf, toThousandths } from "../describing/places.ts";

/**
 * What an editor asks of the stories. Places and lengths are in seconds, or for untimed text in lines of the file,
 * counted from 0. There, a fraction of a line is that share of its text.
 */
export interface Controls {
  /** Exactly this many stories. */
  count?: number;
  /** This many stories an hour, rounded to a count. */
  perHour?: number;
  /** No story is shorter, the first and last included. */
  minLength?: number;
  /** No story is longer, the first and last included. */
  maxLength?: number;
  /** 2 gives each story its sub-topics, where it has any. The count and the lengths do not bind those. */
  depth?: 1 | 2;
  /** Places that must be boundaries, whether or not they are candidates. */
  keep?: readonly number[];
  /** Places that must not be. In time, nor may any within a second, unless it is kept. */
  forbid?: readonly number[];
}

/** Controls whose arithmetic works out. Kept and forbidden boundaries are positions, ascending. */
export interface Demands {
  count: number | undefined;
  minLength: number;
  maxLength: number;
  kept: number[];
  forbidden: number[];
}

/** A stretch between kept boundaries, and how many stories its length allows. */
export interface Stretch {
  from: number;
  to: number;
  fewest: number;
  most: number;
}

/** Lengths are compared as they will be printed, not as floats happen to subtract. */
export const ROUNDING = 1e-9;

/** Throws a `StoryseamError` that gives the numbers, where no stories could meet the controls. */
export function checkControls(analysis: Analysis, controls: Controls): Demands {
  checkValues(controls);
  const { minLength = 0, maxLength = Infinity, keep = [], forbid = [] } = controls;
  const amount = (length: number) => lengthInWords(analysis, length);
  if (minLength > maxLength)
    throw new StoryseamError(
      `the minimum length, ${amount(minLength)}, is over the maximum, ${amount(maxLength)}`,
    );
  const demands = {
    count: countOf(analysis, controls),
    minLength,
    maxLength,
    kept: boundaryPositions(analysis, keep),
    forbidden: forbid.map((place) => positionOf(analysis, place)).sort((a, b) => a - b),
  };
  const kept = new Set(demands.kept);
  const both = forbid.find((place) => kept.has(positionOf(analysis, place)));
  if (both !== undefined) throw new StoryseamError(`the boundary at ${both} is both kept and forbidden`);
  checkArithmetic(analysis, demands);
  return demands;
}

function checkValues({
  count,
  perHour,
  minLength,
  maxLength,
  depth,
  keep = [],
  forbid = [],
}: Controls): void {
  const checks: [value: number | undefined, isValid: (value: number) => boolean, rule: string][] = [
    [count, (value) => Number.isInteger(value) && value > 0, "the count must be a whole number from 1"],
    [perHour, (value) => value > 0 && value < Infinity, "the stories an hour must be a number over 0"],
    [minLength, (value) => value >= 0 && value < Infinity, "the minimum length must be a number from 0"],
    [maxLength, (value) => value > 0, "the maximum length must be a number over 0"],
    [depth, (value) => value === 1 || value === 2, "the depth must be 1 or 2"],
    [[...keep, ...forbid].find((place) => !Number.isFinite(place)), () => false, "a place must be a number"],
  ];
  for (const [value, isValid, rule] of checks)
    if (value !== undefined && !isValid(value)) throw new StoryseamError(`${rule}, not ${value}`);
}

function countOf({ duration }: Analysis, { count, perHour }: Controls): number | undefined {
  if (perHour === undefined) return count;
  if (duration === null)
    throw new StoryseamError("stories an hour need times, and this text has none; give a count instead");
  const implied = Math.max(1, Math.round((perHour * duration) / 3600));
  if (count === undefined || count === implied) return implied;
  throw new StoryseamError(
    `${perHour} an hour makes ${stories(implied)} in ${toThousandths(duration)} s, but the count is ${count}`,
  );
}

function checkArithmetic(analysis: Analysis, demands: Demands): void {
  const { count, minLength, maxLength, kept } = demands;
  const amount = (length: number) => lengthInWords(analysis, length);
  const whole = amount(endOf(analysis));
  let fewest = 0;
  let most = 0;
  for (const stretch of stretchesOf(analysis, demands)) {
    const length = amount(stretch.to - stretch.from);
    const subject =
      kept.length === 0
        ? `the recording, of ${length},`
        : `with the kept boundaries, the ${length} from ${toThousandths(stretch.from)} to ${toThousandths(stretch.to)}`;
    if (stretch.most === 0)
      throw new StoryseamError(`${subject} is under the minimum length of ${amount(minLength)}`);
    if (stretch.fewest > stretch.most) {
      throw new StoryseamError(
        `${subject} cannot be cut into stories of ${toThousandths(minLength)} to ${amount(maxLength)}: ` +
          `${stretch.most} would be too long and ${stretch.fewest} too short`,
      );
    }
    fewest += stretch.fewest;
    most += stretch.most;
  }

  const beside = kept.length > 0 ? " and its kept boundaries" : "";
  if (count !== undefined && count <= kept.length)
    throw new StoryseamError(`the kept boundaries make ${stories(kept.length + 1)}, not ${count}`);
  if (count !== undefined && count < fewest) {
    throw new StoryseamError(
      `with a maximum length of ${amount(maxLength)}${beside}, a recording of ${whole} needs at least ${stories(fewest)}, not ${count}`,
    );
  }
  if (count !== undefined && count > most) {
    throw new StoryseamError(
      `with a minimum length of ${amount(minLength)}${beside}, a recording of ${whole} holds at most ${stories(most)}, not ${count}`,
    );
  }
  // Places are added where candidates are too few, but no closer than a second or a word.
  const isTimed = analysis.duration !== null;
  const room = Math.max(
    Math.ceil(isTimed ? endOf(analysis) : analysis.span.end),
    analysis.places.length + 1,
    kept.length + 1,
  );
  if ((count ?? fewest) > room) {
    throw new StoryseamError(
      `a recording of ${whole} holds at most ${stories(room)}, at one a ${isTimed ? "second" : "word"}, and the controls need ${count ?? fewest}`,
    );
  }
}

export function stretchesOf(analysis: Analysis, { kept, minLength, maxLength }: Demands): Stretch[] {
  const edges = [0, ...placesOf(analysis, kept), endOf(analysis)];
  return edges.slice(1).map((to, index) => {
    const from = edges[index];
    return {
      from,
      to,
      fewest: Math.max(1, Math.ceil((to - from - ROUNDING) / maxLength)),
      most: Math.floor((to - from + ROUNDING) / minLength),
    };
  });
}

/** The error for controls whose arithmetic works out, but not at places where a story can begin. */
export function noPlacesError(
  analysis: Analysis,
  { count, minLength, maxLength, forbidden }: Demands,
): StoryseamError {
  const lengths = [
    ...(minLength > 0 ? [`at least ${lengthInWords(analysis, minLength)}`] : []),
    ...(maxLength < Infinity ? [`at most ${lengthInWords(analysis, maxLength)}`] : []),
  ].join(" and ");
  const wanted = `${count === undefined ? "stories" : stories(count)}${lengths && ` of ${lengths}`}`;
  const obstacle = [
    analysis.duration === null ? "at the start of a word" : "at a whole millisecond",
    ...(forbidden.length > 0 ? [`away from the forbidden places (${forbidden.length})`] : []),
  ].join(", ");
  return new StoryseamError(
    `a recording of ${lengthInWords(analysis, endOf(analysis))} cannot be cut into ${wanted} that each begin ${obstacle}`,
  );
}

const stories = (count: number) => `${count} ${count === 1 ? "story" : "stories"}`;

function lengthInWords({ duration }: Analysis, length: number): string {
  return `${Number(length.toPrecision(10))} ${duration !== null ? "s" : length === 1 ? "line" : "lines"}`;
}
