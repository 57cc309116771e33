import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse, resolve } from "node:path";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { type Bench, type Case, Skipped } from "./bench.ts";
import { formatRow, meetsTarget, TABLE_HEAD } from "./row.ts";

const CASES = new URL("cases/", import.meta.url);
const allNames = readdirSync(CASES).map((file) => parse(file).name);

// pnpm starts scripts at the root, but the user's paths are relative to where they typed.
const asTyped = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);

function aboveZero(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0.");
}

const command = new Command("pnpm bench")
  .description("Runs storyseam and its peers side by side. Exits with 1 if a target is missed.")
  .addArgument(new Argument("[names...]", "the cases to run; all by default").choices(allNames))
  .addOption(new Option("--corpora <folder>", "the corpora").env("STORYSEAM_CORPORA").argParser(asTyped))
  .option("--scratch <folder>", "keep the inputs here for later runs (default: a temporary folder)", asTyped)
  .option("--scale <factor>", "shrink the inputs, to see quickly that the cases run", aboveZero, 1)
  .option("--runs <number>", "timings to take the median of", (text) => Math.ceil(aboveZero(text)), 3)
  .parse();

const options = command.opts<Omit<Bench, "scratch"> & { scratch?: string }>();
const bench = { ...options, scratch: options.scratch ?? mkdtempSync(join(tmpdir(), "storyseam-bench-")) };
mkdirSync(bench.scratch, { recursive: true });

console.log(TABLE_HEAD);
const remarks: string[] = [];
for (const name of command.args.length > 0 ? command.args : allNames) {
  try {
    const { run }: { run: Case } = await import(new URL(`${name}.ts`, CASES).href);
    for await (const measured of run(bench)) {
      // The targets are for inputs of full size.
      const row = bench.scale === 1 ? measured : { ...measured, target: undefined };
      console.log(formatRow(row));
      if (!meetsTarget(row)) process.exitCode = 1;
    }
  } catch (error) {
    remarks.push(`${name} ${error instanceof Skipped ? "skipped" : "failed"}: ${(error as Error).message}`);
    if (!(error instanceof Skipped)) process.exitCode = 1;
  }
}
if (bench.scale !== 1) remarks.push(`Inputs were ${bench.scale}× their stated size, so no target applies.`);
for (const remark of remarks) console.log(`\n${remark}`);
if (!options.scratch) rmSync(bench.scratch, { recursive: true });
