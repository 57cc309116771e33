import type { Command } from "commander";
import { examples, lazily } from "./declaring.ts";
import * as shared from "./options.ts";

export function addChapterCommands(program: Command): void {
  program
    .command("embed")
    .description("copy audio with chapters inside, without re-encoding it")
    .argument("<audio>", "MP3; or with ffmpeg M4A, M4B, MP4, Ogg or MKV")
    .option(
      "--stories <file>",
      "a result, chapter file, show notes, or other audio (default: the saved edits)",
    )
    .addOption(shared.requiredOut("file", "the copy to write"))
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addHelpText("after", examples("embed news.mp3 --stories news.stories.json --out chaptered.mp3"))
    .action(lazily(() => import("../commands/embed.ts")));

  program
    .command("split")
    .description("write an audio file and a transcript for each story")
    .argument("<audio>", "audio or video")
    .addOption(shared.stories)
    .addOption(shared.requiredOut("folder", "the folder to write to"))
    .addOption(shared.transcript)
    .addOption(shared.noTranscript)
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addOption(shared.noCache)
    .addHelpText("after", examples("split news.mp3 --stories news.stories.json --out pieces"))
    .action(lazily(() => import("../commands/split.ts")));

  program
    .command("snap")
    .description("move existing marks to where speech begins")
    .argument("<file>", "audio, video or a timed transcript")
    .addOption(shared.stories)
    .addOption(shared.transcript)
    .addOption(shared.noTranscript)
    .addOption(shared.storyFormat)
    .addOption(shared.outFile)
    .addOption(shared.force)
    .addOption(shared.encoding)
    .addOption(shared.noCache)
    .addHelpText("after", examples("snap talk.mp3 --stories notes.txt --out talk.chapters.json"))
    .action(lazily(() => import("../commands/snap.ts")));
}
