const PAGE_LENGTH = 16_384;

/** Values that arrive a few at a time, in a number not known beforehand. Kept in pages, so growing copies nothing. */
export class Series<Values extends Float32Array | Uint8Array> {
  readonly #arrayType: new (
    length: number,
  ) => Values;
  readonly #pages: Values[] = [];
  #length = 0;

  constructor(arrayType: new (length: number) => Values) {
    this.#arrayType = arrayType;
  }

  append(values: Float32Array): void {
    for (let taken = 0; taken < values.length; ) {
      const used = this.#length % PAGE_LENGTH;
      if (used === 0) this.#pages.push(new this.#arrayType(PAGE_LENGTH));
      const piece = values.subarray(taken, taken + PAGE_LENGTH - used);
      this.#pages[this.#pages.length - 1].set(piece, used);
      this.#length += piece.length;
      taken += piece.length;
    }
  }

  /** Hands over all the values, and lets the pages go. */
  finish(): Values {
    const values = new this.#arrayType(this.#length);
    for (const [index, page] of this.#pages.splice(0).entries()) {
      values.set(page.subarray(0, this.#length - index * PAGE_LENGTH), index * PAGE_LENGTH);
    }
    return values;
  }
}
