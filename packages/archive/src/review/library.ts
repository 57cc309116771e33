import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { StoryseamError } from "@storyseam/core";
import { HTTPException } from "hono/http-exception";
import { Editor } from "../edits/editor.ts";
import { pendingCount } from "../edits/edits.ts";
import { editsAmong } from "../edits/saved.ts";
import { EDITS_NAME } from "../files/names.ts";
import { modelFile } from "../learning/models.ts";
import { findRecordings, type RecordingFiles } from "../recordings/pairing.ts";
import type { RecordingOptions } from "../recordings/read.ts";
import type { Reporting } from "../reporting.ts";
import { checkInside, leadsOutside, pathsOf } from "./confinement.ts";
import { failure } from "./failure.ts";
import type { Jobs } from "./jobs.ts";
import { Studies } from "./studies.ts";
import type { Study } from "./study.ts";
import type { LibraryView, Listing, Progress } from "./views.ts";

/** How the recordings of a library are analysed. */
export interface LibraryOptions extends Omit<RecordingOptions, "transcript" | "tracker" | keyof Reporting> {
  /** The path of a model file. The default is the folder's adapted model, or else the bundled one. */
  model?: string;
}

/** A recording, with its edits apart from its other references. */
export interface Shelved {
  files: RecordingFiles;
  editsPath: string;
  editor: Editor;
}

const ADAPTED_MODEL = "adapted.model.json";
const REPORT_PAGE = "report.html";
const REPORT_DATA = "report.json";

/** A folder of recordings under review. Only what a scan has found in it can be asked for. */
export class Library {
  #folder: string;
  #jobs: Jobs;
  #studies: Studies;
  #options: LibraryOptions;
  #recordings = new Map<string, Shelved>();
  /** By path, since a recording's name changes when other audio takes its stem. */
  #editors = new Map<string, Editor>();
  #reports: string[] = [];
  #passedOver: string[] = [];
  #model: string | undefined;
  #adapting: Progress | undefined;
  #hasAdapted = false;
  #scanning: Promise<void> = Promise.resolve();
  #failure = (error: Error): Progress => failure(this.#folder, error);

  constructor(folder: string, jobs: Jobs, scratch: string, options: LibraryOptions) {
    this.#folder = folder;
    this.#jobs = jobs;
    this.#studies = new Studies(jobs, scratch);
    this.#options = options;
  }

  /** Lists the folder again, and has what is new or changed analysed. */
  scan(): Promise<void> {
    const scan = () => this.#scan();
    this.#scanning = this.#scanning.then(scan, scan);
    return this.#scanning;
  }

  async view(): Promise<LibraryView> {
    const recordings: Listing[] = [];
    for (const shelved of this.#recordings.values()) {
      const { name, audio, transcripts, references } = shelved.files;
      const has = {
        hasAudio: !!audio,
        hasTranscript: transcripts.length > 0,
        hasReference: references.length > 0,
      };
      recordings.push({ name, ...has, status: await this.#statusOf(shelved).catch(this.#failure) });
    }
    return {
      folder: basename(resolve(this.#folder)),
      recordings,
      reports: this.#reports,
      passedOver: this.#passedOver,
      model: this.#model && basename(this.#model),
      adapting: this.#adapting,
    };
  }

  async find(name: string): Promise<Shelved> {
    // A tab that was open before a restart may ask before the first scan has ended.
    if (!this.#recordings.has(name)) await this.#scanning;
    const shelved = this.#recordings.get(name);
    if (!shelved) throw new HTTPException(404, { message: `${name}: the folder has no such recording` });
    await checkInside(this.#folder, ...pathsOf(shelved.files), shelved.editsPath);
    return shelved;
  }

  /** A recording with its analysis, which is begun again if one of its files has changed. */
  async open(name: string): Promise<(Shelved & { study: Study }) | Progress> {
    const shelved = await this.find(name);
    await this.#analyse(shelved.files);
    const study = await this.#studies.open(name);
    return "state" in study ? study : { ...shelved, study };
  }

  /** Lets an analysis that failed be tried again, as its cause may have lain outside the recording's files. */
  retry(name: string): void {
    if (this.#studies.statusOf(name).state === "failed") this.#studies.forget(name);
  }

  async reportPage(name: string): Promise<string> {
    if (!this.#reports.includes(name))
      throw new HTTPException(404, { message: `${name}: no report is there` });
    const page = join(this.#folder, name, REPORT_PAGE);
    await checkInside(this.#folder, page);
    return page;
  }

  /** Begins to adapt the model to the reviewed recordings. The library then uses the new model. */
  async adapt(): Promise<void> {
    const reviewed: RecordingFiles[] = [];
    for (const shelved of this.#recordings.values()) {
      const { files, editsPath, editor } = shelved;
      if ((await this.#statusOf(shelved).catch(this.#failure)).state === "failed") continue;
      const { edits } = await editor.read();
      if (edits && pendingCount(edits) === 0) reviewed.push({ ...files, references: [editsPath] });
    }
    await checkInside(this.#folder, ...reviewed.flatMap(pathsOf));
    if (reviewed.length === 0) throw new StoryseamError("no recording has been reviewed yet");
    if (this.#adapting?.state === "working") return;
    const onProgress = (fraction: number) => {
      this.#adapting = { state: "working", fraction };
    };
    onProgress(0);
    const { model: from, ...reading } = this.#options;
    const out = join(this.#folder, ADAPTED_MODEL);
    void this.#jobs
      .run("adaptModel", { reviewed, from, reading, out }, onProgress)
      .then(async () => {
        this.#hasAdapted = true;
        await this.scan();
        return undefined;
      })
      .catch(this.#failure)
      .then((outcome) => {
        this.#adapting = outcome;
      });
  }

  async #scan(): Promise<void> {
    const folder = this.#folder;
    const strays: string[] = [];
    const links: string[] = [];
    const found = await findRecordings(folder, {
      encoding: this.#options.encoding,
      isBarred: async (path) => (await leadsOutside(folder, path)) && links.push(path) > 0,
      onPassedOver: (path) => strays.push(path),
    });
    const reports = strays
      .filter((path) => basename(path) === REPORT_PAGE && existsSync(join(dirname(path), REPORT_DATA)))
      .map(dirname);
    this.#reports = reports.map((path) => relative(folder, path) || ".");
    const isOfReport = (path: string) =>
      reports.includes(dirname(path)) && basename(path).startsWith("report.");
    this.#passedOver = [...strays.filter((path) => !isOfReport(path)), ...links].map((path) =>
      relative(folder, path),
    );

    const adapted = join(folder, ADAPTED_MODEL);
    const given = this.#hasAdapted ? undefined : this.#options.model;
    const isAdapted = existsSync(adapted) && !links.includes(adapted);
    this.#model = modelFile(given ?? (isAdapted ? adapted : this.#options.model));

    const earlier = this.#recordings;
    const collator = new Intl.Collator(undefined, { numeric: true });
    found.sort((a, b) => collator.compare(a.name, b.name));
    this.#recordings = new Map(found.map((files) => [files.name, this.#shelve(files)]));
    for (const name of earlier.keys()) if (!this.#recordings.has(name)) this.#studies.forget(name);
    for (const { files } of this.#recordings.values()) await this.#analyse(files);
  }

  #shelve(files: RecordingFiles): Shelved {
    const editsPath = editsAmong(files) ?? join(this.#folder, `${files.name}.edits.json`);
    const editor = this.#editors.get(editsPath) ?? new Editor(editsPath);
    this.#editors.set(editsPath, editor);
    const references = files.references.filter((path) => !EDITS_NAME.test(path));
    return { files: { ...files, references }, editsPath, editor };
  }

  async #analyse(files: RecordingFiles): Promise<void> {
    const { model: _, ...reading } = this.#options;
    const stamps = await Promise.all(
      pathsOf(files)
        .concat(this.#model ?? [])
        .map(stampOf),
    );
    await this.#studies.request(
      { folder: this.#folder, files, model: this.#model, reading },
      stamps.join("\n"),
    );
  }

  async #statusOf({ files, editsPath, editor }: Shelved): Promise<Listing["status"]> {
    await checkInside(this.#folder, editsPath);
    const { edits } = await editor.read();
    const status = this.#studies.statusOf(files.name);
    if (!edits || !("length" in status)) return status;
    const pending = pendingCount(edits);
    const state = pending === 0 ? "reviewed" : "started";
    return { ...status, state, storyCount: edits.stories.length, pendingCount: pending };
  }
}

/** Changes with a file's content, and with its permissions. */
export async function stampOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  return `${path} ${stats?.size} ${stats?.ctimeMs}`;
}
