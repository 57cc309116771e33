import type { PcmChunk } from "../pcm.ts";
import type { ByteReader } from "./byte-reader.ts";
import type { Tally } from "./tally.ts";

/** What a decoder is told beside the bytes. */
export interface DecoderOptions {
  tally: Tally;
  /** A rate to decode to, where that costs nothing. */
  sampleRate?: number;
  /** The size of the whole file, where it is known. */
  fileBytes?: number;
}

/** Decodes one format, from a reader that stands at its first byte. */
export type Decoder = (reader: ByteReader, options: DecoderOptions) => AsyncIterable<PcmChunk>;
