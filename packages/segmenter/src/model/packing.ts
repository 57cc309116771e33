const ARRAY_TYPES = { int32: Int32Array, int8: Int8Array, uint8: Uint8Array };

/** JSON in which a typed array is `{ "int8": "<base64>" }` or the like, little-endian. */
export function pack(value: unknown): string {
  return JSON.stringify(value, (_key, item) => {
    const type = Object.entries(ARRAY_TYPES).find(([, arrayType]) => item instanceof arrayType)?.[0];
    return type ? { [type]: toBase64(new Uint8Array(item.buffer, item.byteOffset, item.byteLength)) } : item;
  });
}

/** The value that was packed. */
export function unpack(text: string): unknown {
  return revive(JSON.parse(text));
}

/** A reviver passed to `JSON.parse` would be called for each of the trees' numbers too. */
function revive(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return typeof value[0] === "number" ? value : value.map(revive);
  const entries = Object.entries(value);
  const [type, base64] = entries[0] ?? [];
  if (entries.length === 1 && Object.hasOwn(ARRAY_TYPES, type)) {
    return new ARRAY_TYPES[type as keyof typeof ARRAY_TYPES](fromBase64(base64).buffer);
  }
  return Object.fromEntries(entries.map(([key, item]) => [key, revive(item)]));
}

function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  // Node 20's atob is written in JavaScript, and takes a hundred times as long as Buffer.
  if (globalThis.Buffer) return new Uint8Array(globalThis.Buffer.from(base64, "base64"));
  return Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
}
