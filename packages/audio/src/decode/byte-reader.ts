/**
 * Reads a stream of bytes in pieces of any size, however the stream itself is cut.
 * The stream may reuse its memory, and so does the reader: a view holds only until the next `await` on it.
 */
export class ByteReader {
  /** Bytes consumed so far. */
  position = 0;
  readonly #source: AsyncIterator<Uint8Array>;
  #unread: Uint8Array = new Uint8Array(0);
  #store = new Uint8Array(0);
  #ended = false;

  constructor(bytes: AsyncIterable<Uint8Array>) {
    this.#source = bytes[Symbol.asyncIterator]();
  }

  /** Everything at hand, without consuming it: at least `count` bytes, unless the stream ends first. */
  async peek(count: number): Promise<Uint8Array> {
    while (this.#unread.length < count && !this.#ended) {
      const kept = this.#unread.length;
      this.#keepUnread(kept);
      const next = await this.#source.next();
      if (next.done) this.#ended = true;
      else if (kept === 0) {
        // Not the piece itself: a Node Buffer's `slice` does not copy.
        this.#unread = new Uint8Array(next.value.buffer, next.value.byteOffset, next.value.length);
      } else {
        this.#keepUnread(kept + next.value.length);
        this.#store.set(next.value, kept);
        this.#unread = this.#store.subarray(0, kept + next.value.length);
      }
    }
    return this.#unread;
  }

  /** Consumes bytes that `peek` has shown. */
  advance(count: number): void {
    this.#unread = this.#unread.subarray(count);
    this.position += count;
  }

  /** The next `count` bytes, or fewer where the stream ends. */
  async read(count: number): Promise<Uint8Array> {
    const bytes = (await this.peek(count)).subarray(0, count);
    this.advance(bytes.length);
    return bytes;
  }

  /** Passes over bytes without holding them. False if the stream ends first. */
  async skip(count: number): Promise<boolean> {
    for (let left = count; left > 0; ) {
      const step = Math.min(left, (await this.peek(1)).length);
      if (step === 0) return false;
      this.advance(step);
      left -= step;
    }
    return true;
  }

  /** Lets the stream release what it holds. */
  async close(): Promise<void> {
    await this.#source.return?.();
  }

  /** Moves the unread bytes to the front of the reader's own memory, which then has room for `capacity`. */
  #keepUnread(capacity: number): void {
    if (this.#store.length < capacity) this.#store = new Uint8Array(2 * capacity);
    if (this.#unread.buffer === this.#store.buffer && this.#unread.byteOffset === 0) return;
    this.#store.set(this.#unread);
    this.#unread = this.#store.subarray(0, this.#unread.length);
  }
}

/** Bytes as text, one character each, for comparing with a format's markers. */
export function latin1(bytes: Uint8Array, start: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(start, start + length));
}

/** The same memory, for reading numbers. */
export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
