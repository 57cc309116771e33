/** A piece of decoded audio. A source may reuse its memory for the next piece, so read it at once. */
export interface PcmChunk {
  /** Whole sample frames, channels interleaved. Full scale is 32768 for integers and 1 for floats. */
  samples: Int16Array | Float32Array;
  sampleRate: number;
  channels: number;
}

/** Decoded audio, piece by piece. */
export type PcmStream = AsyncIterable<PcmChunk> | Iterable<PcmChunk>;
