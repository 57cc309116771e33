import type { NamedRecording, TabulateOptions } from "@storyseam/segmenter/papers";
import { readMarks } from "../chapters/marks.ts";
import { concerning, FileError } from "../files/file-error.ts";
import { isFolder } from "../files/input.ts";
import { checkOutput, writeOutput } from "../files/output.ts";
import { findUsableRecordings, recordingOfAudio } from "../recordings/pairing.ts";
import {
  type OpenRecording,
  openPaired,
  openRecording,
  type RecordingOptions,
  readRecording,
} from "../recordings/read.ts";
import { forStep } from "../reporting.ts";
import { writeArff, writeFeatureCsv, writeRegions } from "./feature-files.ts";
import { loadModel } from "./models.ts";

/** Options of {@link listFeatures}. */
export interface FeatureOptions extends RecordingOptions, Omit<TabulateOptions, "model"> {
  /** `textgrid` gives the regions of interest of one recording, and so implies pitch-reset. */
  format: "csv" | "arff" | "textgrid";
  /** The path of a model file, whose recipe is used. */
  model?: string;
  /** A file to write the text to. */
  out?: string;
  /** Replaces a file that exists, unless it is an input. */
  force?: boolean;
}

/** The candidates of a recording or a folder, labelled where there is a reference. With `out`, no text is returned. */
export async function listFeatures(path: string, options: FeatureOptions): Promise<Iterable<string>> {
  const { format, out, force, tolerance } = options;
  const model = await loadModel(options.model);
  const modelRecipe = options.model && (model?.recipe ?? "default");
  const { recipe = modelRecipe || (format === "textgrid" ? "pitch-reset" : "default") } = options;
  if (options.model && modelRecipe !== recipe)
    throw new FileError(options.model, `this is a model of the ${modelRecipe} recipe, not of ${recipe}`);
  if (format === "textgrid" && (recipe !== "pitch-reset" || (await isFolder(path))))
    throw new FileError(path, "a TextGrid shows the regions of one recording, under the pitch-reset recipe");
  const found = await openAll(path, options);
  const inputs = found
    .flatMap(({ inputs, references }) => [...inputs, ...references])
    .concat(options.model ?? []);
  if (out) await checkOutput(out, { force, inputs });

  const recordings: NamedRecording[] = [];
  for (const [at, opened] of found.entries()) {
    const reference = opened.references[0]
      ? (await readMarks(opened.references[0], options)).reference
      : undefined;
    const { recording } = await readRecording(opened, forStep(options, at, found.length));
    recordings.push({ ...recording, name: opened.name, reference });
  }
  const { tabulate } = await import("@storyseam/segmenter/papers");
  const tables = await concerning(path, () => tabulate(recordings, { recipe, model, tolerance }));
  const text =
    format === "textgrid"
      ? [writeRegions(tables[0], recordings[0].audio?.seconds ?? 0)]
      : (format === "arff" ? writeArff : writeFeatureCsv)(tables);
  if (!out) return text;
  await writeOutput(out, text, { force, inputs });
  return [];
}

async function openAll(
  path: string,
  options: RecordingOptions,
): Promise<(OpenRecording & { references: string[] })[]> {
  const { transcript } = options;
  if (!(await isFolder(path))) {
    const opened = await openRecording(path, options);
    const references =
      path === "-" ? [] : (await recordingOfAudio(path, { encoding: options.encoding })).references;
    return [{ ...opened, references }];
  }
  if (typeof transcript === "string")
    throw new FileError(path, "this is a folder, and --transcript is for one file");
  const all = [];
  for (const files of await findUsableRecordings(path, { ...options, transcript }))
    all.push({ ...(await openPaired(files, options)), references: files.references });
  return all;
}
