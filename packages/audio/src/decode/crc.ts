/** The table of a most-significant-bit-first CRC, held in the top `bits` of a word so that one step serves all. */
export function crcTable(polynomial: number, bits: number): Int32Array {
  return Int32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? polynomial << (32 - bits) : 0);
    return crc;
  });
}

/** The CRC of the bytes, carrying on from `start`. Data followed by its own CRC gives 0. */
export function crcOf(bytes: Uint8Array, table: Int32Array, start = 0): number {
  let crc = start;
  for (let i = 0; i < bytes.length; i++) crc = (crc << 8) ^ table[(crc >>> 24) ^ bytes[i]];
  return crc;
}
