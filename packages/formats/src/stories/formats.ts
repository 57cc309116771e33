/** The name of a format that stories can be written in. */
export type StoryFormat =
  | "table"
  | "json"
  | "markdown"
  | "csv"
  | "youtube"
  | "podcast"
  | "podlove"
  | "webvtt"
  | "ffmetadata"
  | "cue"
  | "audacity"
  | "textgrid";

/** Each format that stories can be written in, with its file extensions, the usual one first. */
export const STORY_FORMATS: readonly { name: StoryFormat; extensions: readonly string[] }[] = [
  { name: "table", extensions: [".table.txt"] },
  { name: "json", extensions: [".stories.json", ".json"] },
  { name: "markdown", extensions: [".md", ".markdown"] },
  { name: "csv", extensions: [".csv"] },
  { name: "youtube", extensions: [".youtube.txt", ".txt"] },
  { name: "podcast", extensions: [".chapters.json"] },
  { name: "podlove", extensions: [".psc", ".xml"] },
  { name: "webvtt", extensions: [".chapters.vtt", ".vtt"] },
  { name: "ffmetadata", extensions: [".ffmetadata", ".ffmeta"] },
  { name: "cue", extensions: [".cue"] },
  { name: "audacity", extensions: [".labels.txt"] },
  { name: "textgrid", extensions: [".TextGrid"] },
];

/** The format that a file's name asks for, in any case. The longest extension wins. */
export function formatForExtension(fileName: string): StoryFormat | undefined {
  // The dot lets a bare `chapters.json` count as that extension.
  const name = `.${fileName.toLowerCase().replaceAll(/[\\/]/g, ".")}`;
  return STORY_FORMATS.flatMap((format) => format.extensions.map((extension) => ({ format, extension })))
    .filter(({ extension }) => name.endsWith(extension.toLowerCase()))
    .sort((a, b) => b.extension.length - a.extension.length)[0]?.format.name;
}
