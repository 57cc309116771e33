/** For each part, named `<kind>-<name>`, a module that holds its packed text. */
export declare const PARTS: Record<string, () => Promise<{ default: string }>>;

/** A hash of all the parts. */
export declare const DIGEST: string;
