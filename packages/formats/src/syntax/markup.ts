/** Text that is safe in an XML element or in a WebVTT cue, where `-->` may not appear either. */
export function escapeMarkup(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
