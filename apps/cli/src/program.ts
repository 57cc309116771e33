import { Command } from "commander";
import { version } from "../package.json";
import { addChapterCommands } from "./program/chapters.ts";
import { examples } from "./program/declaring.ts";
import { addFileCommands } from "./program/files.ts";
import { addModelCommands } from "./program/models.ts";
import { addSegmentingCommands } from "./program/segmenting.ts";
import { addServeCommand } from "./program/serve.ts";

/** commander repeats a mistyped `--flag=value`, and the value may be a URL with a password. */
function asOneSafeLine(error: string): string {
  return `${error
    .trim()
    .replaceAll("\n", " ")
    .replace(/\/\/\S*@/g, "//")}\n`;
}

export function createProgram(): Command {
  const program = new Command("storyseam")
    .description("Finds where one story ends and the next begins in long speech.")
    .version(version)
    .option("--debug", "show the stack trace of a failure")
    .addHelpText("after", examples("segment news.mp3", "segment --help"))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(asOneSafeLine(text)) })
    .exitOverride();
  addSegmentingCommands(program);
  addChapterCommands(program);
  addFileCommands(program);
  addModelCommands(program);
  addServeCommand(program);
  return program;
}
