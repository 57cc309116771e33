import entries from "opencc-js/dict/TSCharacters";

let simplified: Map<string, string> | undefined;

/**
 * The form under which spellings of a token are one: lower case, half width and simplified script.
 * Script is folded a character at a time, which is all that matching needs.
 */
export function fold(token: string): string {
  const plain = token.normalize("NFKC").toLowerCase().replaceAll("’", "'");
  if (plain < "\u3400") return plain;
  simplified ??= simplifications();
  return simplified.get(plain) ?? plain;
}

function simplifications(): Map<string, string> {
  const table = new Map<string, string>();
  for (const entry of entries.split("|")) {
    const [traditional, first] = entry.split(" ");
    table.set(traditional, first);
  }
  // Forms usual in Taiwan or Hong Kong that the character table leaves to regional ones.
  for (const [variant, standard] of ["著着", "妳你", "裡里", "麽么", "衞卫", "綫线"])
    table.set(variant, standard);
  return table;
}
