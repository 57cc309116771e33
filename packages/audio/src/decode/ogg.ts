import { StoryseamError } from "@storyseam/core";
import type { OggVorbisDecoder } from "@wasm-audio-decoders/ogg-vorbis";
import type { PcmChunk } from "../pcm.ts";
import { type ByteReader, viewOf } from "./byte-reader.ts";
import type { DecoderOptions } from "./decoder.ts";
import { checkLayout } from "./limits.ts";
import { type OggStream, readOggBatches } from "./ogg-pages.ts";
import { type PacketDecoder, sliceFrames, wasmDecoder } from "./wasm-decoder.ts";

interface StreamDecoder {
  decode: PacketDecoder;
  /** Granules at the start that only warm the decoder up. */
  leadGranules: number;
}

type OpenStream = (stream: OggStream, options: DecoderOptions) => Promise<StreamDecoder>;

const OPUS_RATES_HZ = [8000, 12000, 16000, 24000, 48000] as const;
/** What precedes the native FLAC header in the first packet. */
const FLAC_MAPPING_BYTES = 9;

/** The header's fields are in RFC 7845, section 5.1. */
const openOpus: OpenStream = async ({ headers: [head] }, { tally, sampleRate: wanted = 48000 }) => {
  const { OpusDecoder } = await import("opus-decoder");
  const sampleRate = OPUS_RATES_HZ.find((rate) => rate >= wanted) ?? 48000;
  const layout = { sampleRate, channels: head[9] };
  checkLayout(layout);
  const hasMapping = head[18] !== 0;
  if (hasMapping ? head.length < 21 + layout.channels : layout.channels > 2) {
    throw new StoryseamError("the Opus header is damaged");
  }
  const mapping = hasMapping && {
    streamCount: head[19],
    coupledStreamCount: head[20],
    channelMappingTable: [...head.subarray(21, 21 + layout.channels)],
  };
  const decode = wasmDecoder({
    ...layout,
    tally,
    create: () => new OpusDecoder({ ...layout, ...mapping }),
    decode: (opus, packets) => opus.decodeFrames(packets),
  });
  return { decode, leadGranules: viewOf(head).getUint16(10, true) };
};

const openVorbis: OpenStream = async ({ headers: [head, , setup], granulesPerSecond }, { tally }) => {
  const { OggVorbisDecoder } = await import("@wasm-audio-decoders/ogg-vorbis");
  const layout = { sampleRate: granulesPerSecond, channels: head[11] };
  checkLayout(layout);
  const decode = wasmDecoder({
    ...layout,
    tally,
    create: () => new OggVorbisDecoder(),
    decode(vorbis, packets) {
      // The library takes packets only inside its own parser's pages. These are the fields that it reads.
      const codecFrames = packets.map((data) => ({ data, header: { vorbisSetup: setup } }));
      const pages = [{ data: head, codecFrames }] as unknown as Parameters<
        OggVorbisDecoder["decodeOggPages"]
      >[0];
      return vorbis.decodeOggPages(pages);
    },
  });
  return { decode, leadGranules: 0 };
};

const openFlac: OpenStream = async ({ headers: [head] }, { tally }) => {
  const { flacFrameDecoder } = await import("./flac.ts");
  return { decode: flacFrameDecoder(head.subarray(FLAC_MAPPING_BYTES), tally), leadGranules: 0 };
};

const OPENERS = { opus: openOpus, vorbis: openVorbis, flac: openFlac };
/** A page of silence can hold minutes, so it is decoded a few packets at a time. */
const PACKETS_AT_ONCE = 16;

/** Decodes Vorbis, Opus or FLAC in Ogg, chained files included. */
export async function* decodeOgg(reader: ByteReader, options: DecoderOptions): AsyncGenerator<PcmChunk> {
  let current: (StreamDecoder & { stream: OggStream; position: number }) | undefined;
  for await (const { stream, packets, endGranule = Infinity } of readOggBatches(reader, options.tally)) {
    if (current?.stream !== stream) {
      current = { ...(await OPENERS[stream.codec](stream, options)), stream, position: 0 };
    }
    for (let at = 0; at < packets.length; at += PACKETS_AT_ONCE) {
      const chunk = await current.decode(packets.slice(at, at + PACKETS_AT_ONCE));
      const { position, leadGranules } = current;
      const frameAt = (granule: number) =>
        Math.round((granule * chunk.sampleRate) / stream.granulesPerSecond) - position;
      current.position += chunk.samples.length / chunk.channels;
      yield sliceFrames(chunk, frameAt(leadGranules), frameAt(endGranule));
    }
  }
}
