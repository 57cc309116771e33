import { basename, extname } from "node:path";

const extensions = (list: string) => new RegExp(`\\.(${list.replaceAll(" ", "|")})$`, "i");

/** A name counts only where the content leaves doubt: for plain text, and for a file that cannot be read. */
export const AUDIO_NAME: RegExp = extensions(
  "3gp aac ac3 aif aifc aiff amr ape au avi caf dss flac flv gsm m2ts m4a m4b m4v mka mkv mov mp2 mp3 mp4 mpc mpeg " +
    "mpg nut oga ogg ogv opus qcp ra rm sph spx tak voc w64 wav webm wma wmv wv",
);
export const TRANSCRIPT_NAME: RegExp = extensions("asr ctm json lrc md srt text textgrid tkn trs txt vtt");

/** Some of these have a video's container, and would pass for one. */
export const PICTURE_NAME: RegExp = extensions("avif gif heic heif jpeg jpg png webp");

/** Prose that sits among recordings, in any language's version, and would pass for a transcript. */
export const PAPERWORK_NAME: RegExp =
  /^(readme|licen[cs]e|copying|notice|changelog|authors|makefile)([._-][a-z]{2}([_-][a-z]{2})?)?(\.(md|txt))?$/i;

export const RESULT_NAME: RegExp = /\.(stories\.json|model\.json|table\.txt)$/i;
export const EDITS_NAME: RegExp = /\.edits\.json$/i;
export const REFERENCE_NAME: RegExp = /\.ref\.json$/i;
export const CHAPTERS_NAME: RegExp = /\.(chapters\.[a-z]+|(youtube|labels)\.txt)$/i;

/** A file's name without its folder and extension. Of `news.ref.json` and its like, both extensions go. */
export function stemOf(path: string): string {
  const name = basename(path);
  const double = [RESULT_NAME, EDITS_NAME, REFERENCE_NAME, CHAPTERS_NAME].find((pattern) =>
    pattern.test(name),
  );
  return double ? name.replace(double, "") : basename(name, extname(name));
}

/** `talk` for a stem such as `talk.en` or `talk.zh-Hans`. */
export function withoutLanguageTag(stem: string): string {
  return stem.replace(/\.[a-z]{2}(-[A-Za-z]{2,4})?$/, "");
}
