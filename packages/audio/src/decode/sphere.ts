import { StoryseamError } from "@storyseam/core";
import type { PcmChunk } from "../pcm.ts";
import { type ByteReader, latin1 } from "./byte-reader.ts";
import type { DecoderOptions } from "./decoder.ts";
import { checkLayout } from "./limits.ts";
import { type BlockCoding, decodeBlocks, plainCoding, type SampleType } from "./sample-codings.ts";
import { decodeShorten } from "./shorten.ts";

const PREAMBLE_BYTES = 16;
const MAX_HEADER_BYTES = 1 << 20;
const KINDS = new Map<string, SampleType["kind"]>([
  ["pcm", "signed"],
  ["ulaw", "mu-law"],
  ["mu-law", "mu-law"],
  ["alaw", "a-law"],
]);

/** Decodes NIST SPHERE, the format of the LDC's corpora. */
export async function* decodeSphere(reader: ByteReader, options: DecoderOptions): AsyncGenerator<PcmChunk> {
  const fields = await readHeader(reader);
  const layout = {
    sampleRate: Math.round(Number(fields.get("sample_rate") ?? 0)),
    channels: Number(fields.get("channel_count") ?? 1),
  };
  checkLayout(layout);
  const count = Number(fields.get("sample_count"));
  const frames = Number.isInteger(count) && count > 0 ? count : undefined;
  if (fields.get("sample_coding")?.includes(",embedded-shorten")) {
    if (frames) options.tally.declare(frames / layout.sampleRate);
    yield* decodeShorten(reader, { ...layout, tally: options.tally });
  } else {
    const coding = codingOf(fields, layout.channels);
    yield* decodeBlocks(reader, {
      ...options,
      ...layout,
      coding,
      dataBytes: frames && frames * coding.blockBytes,
    });
  }
  acceptCountOfAllChannels(options, layout.channels);
}

function codingOf(fields: Map<string, string>, channels: number): BlockCoding {
  const name = fields.get("sample_coding") ?? "pcm";
  const kind = KINDS.get(name.toLowerCase());
  const bytes = Number(fields.get("sample_n_bytes") ?? (kind === "signed" ? 2 : 1));
  const order = fields.get("sample_byte_format") ?? "01";
  const littleEndian = order.startsWith("0");
  const coding =
    kind && !order.startsWith("shortpack") && plainCoding({ kind, bytes, littleEndian }, channels);
  if (coding) return coding;
  throw new StoryseamError(`SPHERE samples coded as ${name} (${bytes} bytes, order ${order}) cannot be read`);
}

/** Some corpora count the samples of all channels together, which is no sign of a cut. */
function acceptCountOfAllChannels({ tally }: DecoderOptions, channels: number): void {
  if (Math.abs(tally.seconds * channels - (tally.declaredSeconds ?? 0)) < 1e-6) tally.declare(tally.seconds);
}

/** Reads the `name -type value` lines, and leaves the reader at the first sample. */
async function readHeader(reader: ByteReader): Promise<Map<string, string>> {
  const size = Number(latin1(await reader.peek(PREAMBLE_BYTES), 8, 8));
  if (!(Number.isInteger(size) && size > PREAMBLE_BYTES && size <= MAX_HEADER_BYTES)) {
    throw new StoryseamError("the SPHERE header is damaged: its size is not valid");
  }
  const header = await reader.read(size);
  if (header.length < size) throw new StoryseamError("the SPHERE file ends before its first sample");
  const [text] = new TextDecoder().decode(header).split("\nend_head", 1);
  const lines = text.matchAll(/^(\w+) +-(?:i|r|s\d+) +([!-~]{1,80})/gm);
  return new Map(Array.from(lines, ([, name, value]) => [name, value]));
}
