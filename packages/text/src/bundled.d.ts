// Single files of large packages, bundled at build time. Their own types cover only their main entries.
declare module "natural/lib/natural/stemmers/*" {
  const stemmer: { stem(word: string): string };
  export default stemmer;
}

declare module "opencc-js/dict/TSCharacters" {
  /** Entries such as `體 体`, parted by `|`. */
  const entries: string;
  export default entries;
}
