import { Command } from "commander";
import { version } from "../package.json";
import { addChapterCommands } from "./program/chapters.ts";
import { examples } from "./program/declaring.ts";
import { addFileCommands } from "./program/files.ts";
import { addModelCommands } from "./program/models.ts";
import { addSegmentCommand, addWorkerCommand } from "./program/segmenting.ts";
import { addServeCommand } from "./program/serve.ts";
import { addTranscribeCommand } from "./program/transcription.ts";
import { errorLine, refuseEmptyArguments } from "./program/wrong-calls.ts";

export function createProgram(): Command {
  const program = new Command("storyseam")
    .description("Finds where one story ends and the next begins in long speech.")
    .version(version)
    .option("--debug", "show the stack trace of a failure")
    .addHelpText("after", examples("segment news.mp3", "segment --help"))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(errorLine(text)) })
    .hook("preAction", (_, command) => refuseEmptyArguments(command))
    .exitOverride();

  program.commandsGroup("Find stories:");
  addSegmentCommand(program);
  addServeCommand(program);
  addTranscribeCommand(program);
  addWorkerCommand(program);
  program.commandsGroup("Use them:");
  addChapterCommands(program);
  program.commandsGroup("Train and measure:");
  addModelCommands(program);
  program.commandsGroup("Find out more:");
  addFileCommands(program);
  return program.helpCommand(true);
}
