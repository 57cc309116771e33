/** The bits ran out, or hold a value that no encoder writes. */
export class BrokenCode extends Error {}

/** Reads shorten's Rice codes, most significant bit first, from a window that moves along the stream. */
export class RiceReader {
  #bytes: Uint8Array = new Uint8Array(0);
  #bitsRead = 0;

  /** Whole bytes read from the window. */
  get bytesRead(): number {
    return this.#bitsRead >> 3;
  }

  /** Carries on in a window that begins with the byte that is being read. */
  moveTo(bytes: Uint8Array): void {
    this.#bytes = bytes;
    this.#bitsRead &= 7;
  }

  /** A high part in unary, ended by a one, then `lowBits` plain bits. */
  unsigned(lowBits: number): number {
    let value = 0;
    while (this.#bit() === 0) value++;
    for (let i = 0; i < lowBits; i++) value = 2 * value + this.#bit();
    return value;
  }

  /** The sign is the lowest bit. */
  signed(lowBits: number): number {
    const folded = this.unsigned(lowBits + 1);
    return (folded >>> 1) ^ -(folded & 1);
  }

  /** A value that is preceded by its own number of low bits. */
  long(): number {
    const lowBits = this.unsigned(2);
    if (lowBits > 32) throw new BrokenCode();
    return this.unsigned(lowBits);
  }

  #bit(): number {
    const at = this.#bitsRead++;
    if (at >> 3 >= this.#bytes.length) throw new BrokenCode();
    return (this.#bytes[at >> 3] >> (7 - (at & 7))) & 1;
  }
}
