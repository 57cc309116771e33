import type { Command } from "commander";

/** What the user may have meant, where commander has no suggestion. */
const ADVICE: [error: RegExp, advice: string][] = [
  [/^error: unknown command '.*[./].*'$/, "to find its stories, put `segment` before it"],
  [
    /^error: too many arguments for 'segment'/,
    "give a folder for several recordings, and quote a name with spaces",
  ],
];

/** One of commander's errors as a line. It repeats a mistyped `--flag=value`, which may be a URL with a password. */
export function errorLine(error: string): string {
  const line = error
    .trim()
    .replaceAll("\n", " ")
    .replace(/\/\/\S*@/g, "//");
  const advice = ADVICE.find(([pattern]) => pattern.test(line))?.[1];
  return advice ? `${line} (${advice})\n` : `${line}\n`;
}

/** An unset shell variable leaves an empty argument, which would pass for an option that was left out. */
export function refuseEmptyArguments(command: Command): void {
  const option = command.options.find((each) =>
    [command.getOptionValue(each.attributeName())].flat().includes(""),
  );
  if (option) command.error(`error: the value of ${option.long} is empty`);
  if (command.args.includes("")) command.error("error: the name of a file or folder is empty");
}
