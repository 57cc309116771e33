/** A 32-bit hash of a string (FNV-1a over its UTF-16 units). Models store hashes, so it must never change. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** A hash of two hashes, in order. */
export function hashPair(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second ^ (first >>> 15), 0x85ebca6b);
  return mixed ^ (mixed >>> 16);
}
