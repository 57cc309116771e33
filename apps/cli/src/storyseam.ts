#!/usr/bin/env node
import { existsSync } from "node:fs";
import { StoryseamError } from "@storyseam/core";
import { CommanderError } from "commander";
import { createProgram } from "./program.ts";
import { report, terminal } from "./terminal.ts";

const FAILED = 1;
const WRONG_CALL = 2;

const program = createProgram();

function fail(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : WRONG_CALL);
  const isOurFault = !(error instanceof StoryseamError);
  const subject = program.args[1]?.startsWith("-") === false ? `${program.args[1]}: ` : "";
  report(error, isOurFault ? `${subject}unexpected failure (--debug shows where): ` : "");
  process.exit(FAILED);
}

/** No flag has a dot in it, so `-take 2.mp3` is a file if one of that name exists. */
function asPath(argument: string): string {
  return /^-[^=]*\./.test(argument) && existsSync(argument) ? `./${argument}` : argument;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The reader has all that it wants, as `head` does.
  if (error.code === "EPIPE") process.exit();
  fail(new StoryseamError(`standard output: ${error.message}`, { cause: error }));
});
// Work that writes files is not given up because nobody is reading its notes.
process.stderr.on("error", () => {});
// Past a quota on file size, let the write fail with its cause instead of ending the process without a word.
process.on("SIGXFSZ", () => {});
process.on("uncaughtException", fail);
program.on("option:debug", () => {
  terminal.showsStacks = true;
});

await program.parseAsync(process.argv.slice(2).map(asPath), { from: "user" }).catch(fail);
