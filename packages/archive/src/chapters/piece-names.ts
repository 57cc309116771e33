/** File systems allow 255 bytes, and a number and an extension are added. */
const LONGEST_TITLE_BYTES = 120;

/**
 * File names for stories, such as `03-Rain-in-the-north`. The number makes them distinct and keeps them in order,
 * and leaves no name that Windows reserves or a command takes for a flag. Only letters and digits are kept.
 */
export function pieceNames(titles: readonly string[]): string[] {
  const digits = Math.max(2, String(titles.length).length);
  return titles.map((title, at) => {
    const words = (text: string) => text.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
    const whole = words(title.normalize("NFC")).join("-");
    const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(LONGEST_TITLE_BYTES));
    return [String(at + 1).padStart(digits, "0"), ...words(whole.slice(0, read))].join("-");
  });
}
