import { InvalidArgumentError } from "commander";

type Parser = (text: string) => number;

function numberThat(isValid: (value: number) => boolean, wanted: string): Parser {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (Number.isFinite(value) && isValid(value)) return value;
    throw new InvalidArgumentError(`It must be ${wanted}.`);
  };
}

export const aboveZero: Parser = numberThat((value) => value > 0, "a number above 0");
export const zeroOrMore: Parser = numberThat((value) => value >= 0, "a number, 0 or more");
export const wholeNumber: Parser = numberThat(Number.isInteger, "a whole number");
export const countingNumber: Parser = numberThat(
  (value) => Number.isInteger(value) && value > 0,
  "a whole number, 1 or more",
);
export const oneOrTwo: Parser = numberThat((value) => value === 1 || value === 2, "1 or 2");
export const portNumber: Parser = numberThat(
  (value) => Number.isInteger(value) && value >= 0 && value <= 65_535,
  "a whole number from 0 to 65535",
);

export function between(least: number, most: number): Parser {
  return numberThat((value) => value >= least && value <= most, `from ${least} to ${most}`);
}
