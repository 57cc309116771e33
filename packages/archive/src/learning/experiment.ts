import { join } from "node:path";
import type { LabelledRecording } from "@storyseam/core";
import { FileError } from "../files/file-error.ts";
import { isFolder } from "../files/input.ts";
import { checkOutput, writeOutputs } from "../files/output.ts";
import { shortList } from "../reporting.ts";
import { type CorpusOptions, findLabelled, type LabelledFiles, readAllLabelled } from "./corpus.ts";
import { HELD_OUT_FOLDERS, pathsOf } from "./layout.ts";

/** An experiment's corpus, and where its reports go. */
export interface ExperimentFiles {
  corpus: Record<"train" | "dev" | "test", LabelledRecording[]>;
  /** Writes report.json and report.html, both or neither, and returns their paths. */
  writeReports(json: string, html: string): Promise<string[]>;
}

/** Reads a folder's `train/`, `dev/` and `test/`. Without `train/`, the recordings outside the other two stand for it. */
export async function openExperiment(
  folder: string,
  options: CorpusOptions & { out: string; force?: boolean },
): Promise<ExperimentFiles> {
  const find = async (part: string) => {
    if (!(await isFolder(join(folder, part)))) return undefined;
    const found = await findLabelled(join(folder, part), options);
    return found.map((files) => ({ ...files, name: join(part, files.name) }));
  };
  const train =
    (await find("train")) ?? (await findLabelled(folder, { ...options, skippedFolders: HELD_OUT_FOLDERS }));
  const dev = (await find("dev")) ?? [];
  const test = (await find("test")) ?? [];
  const all: LabelledFiles[] = [...train, ...dev, ...test];
  const silent = all.flatMap(({ audio, name }) => (audio ? [] : name));
  if (silent.length > 0)
    throw new FileError(
      folder,
      `the experiment measures pitch, and there is no audio for ${shortList(silent)}`,
    );

  const paths = ["report.json", "report.html"].map((name) => join(options.out, name));
  const protection = { force: options.force, inputs: pathsOf(all) };
  for (const path of paths) await checkOutput(path, protection);
  const recordings = await readAllLabelled(all, options);
  return {
    corpus: {
      train: recordings.splice(0, train.length),
      dev: recordings.splice(0, dev.length),
      test: recordings,
    },
    async writeReports(...contents) {
      await writeOutputs(
        paths.map((path, at) => ({ path, content: contents[at] })),
        protection,
      );
      return paths;
    },
  };
}
