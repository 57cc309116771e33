/** The OpenAI API gives a language's English name instead of its tag. */
const NAMED_BY_WHISPER =
  "en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th ur yue";

/** A primary BCP 47 tag from what a file calls its language, if it is one. */
export function primaryLanguage(stated: unknown): string | undefined {
  if (typeof stated !== "string") return undefined;
  const name = stated.trim().toLowerCase();
  if (name === "mandarin" || name === "cmn") return "zh";
  const tag = /^([a-z]{2,3})(?:[-_]|$)/.exec(name)?.[1];
  if (tag) return tag;
  const names = new Intl.DisplayNames("en", { type: "language" });
  return NAMED_BY_WHISPER.split(" ").find((known) => names.of(known)?.toLowerCase() === name);
}
