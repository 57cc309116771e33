import { readdir, realpath, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Format, ReadOptions } from "@storyseam/formats";
import { concerning, FileError } from "../files/file-error.ts";
import { PAPERWORK_NAME, stemOf, withoutLanguageTag } from "../files/names.ts";
import { type Reporting, shortList } from "../reporting.ts";
import { type Role, roleOf } from "./roles.ts";

/** The files of one recording. */
export interface RecordingFiles {
  /** What its results are named after: its stem, under its subfolder. Audio that shares a stem keeps its extension. */
  name: string;
  audio?: string;
  transcripts: string[];
  /** Files that hold its known boundaries, the most trusted first. */
  references: string[];
}

/** Options of {@link findRecordings}. */
export interface PairingOptions extends ReadOptions, Reporting {
  /** Names of subfolders to leave out, at any depth. */
  skippedFolders?: readonly string[];
  /** Leaves out, unread, each file or folder for which this holds. */
  isBarred?: (path: string) => Promise<boolean>;
  /** Told of each file that is part of no recording. */
  onPassedOver?: (path: string) => void;
}

type Member = Role & { path: string };

/** An editor's own stories, then what is made to be a reference or is exact. Other chapter files follow these. */
const TRUSTED_FORMATS: (Format | undefined)[] = [
  "stories",
  "reference",
  "tdt-boundaries",
  "textgrid-stories",
  "audacity",
  "csv",
];

/** Every recording in a folder and its subfolders, in a fixed order. Hidden files and folders are left out. */
export async function findRecordings(
  folder: string,
  options: PairingOptions = {},
): Promise<RecordingFiles[]> {
  const recordings: RecordingFiles[] = [];
  const passedOver: string[] = [];
  const visit = async (subfolder: string, ancestors: string[]) => {
    const here = join(folder, subfolder);
    const place = await concerning(here, () => realpath(here));
    // A link may lead back up.
    if (ancestors.includes(place)) return;
    const isAllowed = async (name: string) => !(await options.isBarred?.(join(here, name)));
    const { files, folders } = await concerning(here, () => listFolder(here, isAllowed));
    const members = await withRoles(files, options);
    const found = pair(members);
    const used = new Set(found.flatMap(({ references }) => references));
    for (const { path, role } of members) {
      if (role === "unknown" || (role === "reference" && !used.has(path))) passedOver.push(path);
    }
    for (const files of found) recordings.push({ ...files, name: join(subfolder, files.name) });
    for (const name of folders) {
      if (options.skippedFolders?.includes(name)) continue;
      // One locked folder, such as a disk's lost+found, must not hide the rest.
      await visit(join(subfolder, name), [...ancestors, place]).catch((error) => {
        if (!(error instanceof FileError)) throw error;
        options.onNote?.(`warning: passed over ${error.message}`);
      });
    }
  };
  await visit("", []);
  noteTaggedTranscripts(recordings, options);
  for (const path of passedOver) options.onPassedOver?.(path);
  if (passedOver.length > 0)
    options.onNote?.(`passed over, as part of no recording: ${shortList(passedOver)}`);
  return recordings;
}

/** The same, without transcript-only recordings if transcripts are turned off. Finding none is an error. */
export async function findUsableRecordings(
  folder: string,
  options: PairingOptions & { transcript?: false },
): Promise<RecordingFiles[]> {
  const all = await findRecordings(folder, options);
  const usable = options.transcript === false ? all.filter(({ audio }) => audio) : all;
  if (usable.length === 0)
    throw new FileError(folder, `the folder holds no ${all.length > 0 ? "audio" : "recordings"}`);
  const textOnly = all.flatMap(({ audio, name }) => (audio ? [] : name));
  if (usable.length < all.length)
    options.onNote?.(`passed over, as they have no audio: ${shortList(textOnly)}`);
  return usable;
}

/** The recording that an audio file belongs to. Only neighbours of its own stem are opened. */
export async function recordingOfAudio(
  audio: string,
  options: ReadOptions & Reporting,
): Promise<RecordingFiles> {
  const stems = [stemOf(audio), basename(audio)];
  const isNeighbour = (name: string) =>
    name !== basename(audio) &&
    stems.some((stem) => stem === stemOf(name) || stem === withoutLanguageTag(stemOf(name)));
  // A folder may let a file be read and yet not be listed.
  const { files } = await listFolder(dirname(audio), isNeighbour).catch(() => ({ files: [] }));
  const neighbours = await withRoles(files, options);
  for (const member of neighbours) {
    if (member.role === "unknown") options.onNote?.(`passed over ${member.path}: ${member.description}`);
  }
  const recordings = pair([{ path: audio, role: "audio" }, ...neighbours]);
  noteTaggedTranscripts(recordings, options);
  return recordings[0];
}

/** Downloaders name subtitles as `talk.en.srt`. Such a file may be a translation, so it is only pointed out. */
function noteTaggedTranscripts(recordings: RecordingFiles[], { onNote }: Reporting): void {
  const untranscribed = recordings.filter(({ audio, transcripts }) => audio && transcripts.length === 0);
  const names = new Set(untranscribed.map(({ name }) => name));
  const tagged = recordings.filter(({ name, audio }) => !audio && names.has(withoutLanguageTag(name)));
  if (tagged.length === 0) return;
  const paths = shortList(tagged.flatMap(({ transcripts }) => transcripts));
  onNote?.(`not used with the audio until the language is taken out of the name: ${paths}`);
}

async function listFolder(folder: string, isWanted: (name: string) => boolean | Promise<boolean>) {
  const files: string[] = [];
  const folders: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.name.startsWith(".") || !(await isWanted(entry.name))) continue;
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
    if (target?.isDirectory()) folders.push(entry.name);
    // A broken link is kept, to be reported. A pipe is not, since reading it could wait for ever.
    else if (!target || target.isFile()) files.push(path);
  }
  return { files: files.sort(), folders: folders.sort() };
}

async function withRoles(paths: string[], options: ReadOptions): Promise<Member[]> {
  const members: Member[] = [];
  for (const path of paths) members.push({ path, ...(await roleOf(path, options)) });
  return members;
}

/** The recordings among the files of one folder, those with audio first. */
function pair(members: Member[]): RecordingFiles[] {
  const byStem = groupedBy(members, stemOf);
  // On macOS and Windows, results whose names differ only in case or in Unicode form would be one file.
  const folded = (name: string) => name.normalize().toLowerCase();
  const allAudio = members.filter(({ role }) => role === "audio");
  const audioByStem = groupedBy(allAudio, (path) => folded(stemOf(path)));
  const audioOf = (stem: string) => audioByStem.get(folded(stem)) ?? [];
  const claimed = new Set<string>();
  const withAudio = allAudio.map(({ path }) => {
    // whisper.cpp names its transcript of `news.wav` as `news.wav.srt`.
    const stems = [...new Set([basename(path), stemOf(path)])];
    for (const stem of stems) claimed.add(stem);
    // `news.wav.mp3` keeps its extension too if there is a `news.wav`, whose result may have its stem's name.
    const stem = stemOf(path);
    const rivals = new Set([
      ...audioOf(stem),
      ...audioOf(stemOf(stem)).filter((one) => folded(basename(one.path)) === folded(stem)),
    ]);
    const name = rivals.size > 1 ? basename(path) : stem;
    return { name, audio: path, ...textFiles(stems.flatMap((each) => byStem.get(each) ?? [])) };
  });
  const textOnly = [...byStem]
    .filter(([stem]) => !claimed.has(stem))
    .map(([name, group]) => ({
      name,
      ...textFiles(group.filter(({ path }) => !PAPERWORK_NAME.test(basename(path)))),
    }))
    .filter(({ transcripts }) => transcripts.length > 0);
  return [...withAudio, ...textOnly];
}

function groupedBy(members: Member[], keyOf: (path: string) => string): Map<string, Member[]> {
  const groups = new Map<string, Member[]>();
  for (const member of members) {
    const key = keyOf(member.path);
    groups.set(key, [...(groups.get(key) ?? []), member]);
  }
  return groups;
}

function textFiles(members: Member[]): Pick<RecordingFiles, "transcripts" | "references"> {
  const distrust = ({ format }: { format?: Format }) => {
    const place = TRUSTED_FORMATS.indexOf(format);
    return place < 0 ? TRUSTED_FORMATS.length : place;
  };
  const having = (wanted: "transcript" | "reference") =>
    members.flatMap((member) => (member.role === wanted ? [member] : []));
  const transcripts = having("transcript");
  const references = [
    ...having("reference").sort((a, b) => distrust(a) - distrust(b)),
    // Its sections are stories.
    ...transcripts.filter(({ format }) => format === "transcriber"),
  ];
  return { transcripts: transcripts.map(({ path }) => path), references: references.map(({ path }) => path) };
}
