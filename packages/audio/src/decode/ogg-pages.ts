import { type ByteReader, latin1, viewOf } from "./byte-reader.ts";
import { crcOf, crcTable } from "./crc.ts";
import { checkLength, NeedsFfmpeg } from "./limits.ts";
import type { Tally } from "./tally.ts";

/** One sound stream of an Ogg file. A chained file has several, one after another. */
export interface OggStream {
  codec: "vorbis" | "opus" | "flac";
  /** The codec's header packets, complete by the first batch of audio. */
  headers: Uint8Array[];
  granulesPerSecond: number;
}

/** The audio packets that end on one page. */
export interface OggBatch {
  stream: OggStream;
  packets: Uint8Array[];
  /** On a stream's last page, its true length in granules; what is decoded past that is padding. */
  endGranule: number | undefined;
}

interface Page {
  flags: number;
  granule: number;
  serial: number;
  sequence: number;
  lacing: Uint8Array;
  body: Uint8Array;
  /** Whether bytes that were no valid page came before it. */
  afterJunk: boolean;
}

const HEADER_BYTES = 27;
const CRC_OFFSET = 22;
const FULL_SEGMENT = 255;
const MAX_PAGE_BYTES = HEADER_BYTES + 255 + 255 * FULL_SEGMENT;
const [CONTINUED, FIRST_PAGE, LAST_PAGE] = [1, 2, 4];
/** Only cover art is larger, and nothing reads that, so the rest of such a packet is dropped. */
const MAX_PACKET_BYTES = 4 << 20;
/** Vorbis has the most headers that matter; FLAC may have any number. */
const KEPT_HEADERS = 3;
/** A first page that ends later than this was captured from the middle of a broadcast. */
const MAX_FIRST_PAGE_SECONDS = 10;
const CRC32 = crcTable(0x04c11db7, 32);

/** The page at the start of the bytes (RFC 3533, section 6), if it is whole and its CRC holds. */
function parsePage(bytes: Uint8Array, afterJunk: boolean): Page | undefined {
  if (bytes.length < HEADER_BYTES || latin1(bytes, 0, 5) !== "OggS\0") return undefined;
  const bodyStart = HEADER_BYTES + bytes[HEADER_BYTES - 1];
  const lacing = bytes.subarray(HEADER_BYTES, bodyStart);
  const end = lacing.reduce((sum, size) => sum + size, bodyStart);
  if (end > bytes.length) return undefined;
  const view = viewOf(bytes);
  const throughBlankCrc = crcOf(new Uint8Array(4), CRC32, crcOf(bytes.subarray(0, CRC_OFFSET), CRC32));
  const crc = crcOf(bytes.subarray(CRC_OFFSET + 4, end), CRC32, throughBlankCrc);
  if (crc !== view.getInt32(CRC_OFFSET, true)) return undefined;
  return {
    flags: bytes[5],
    granule: Number(view.getBigInt64(6, true)),
    serial: view.getUint32(14, true),
    sequence: view.getUint32(18, true),
    lacing,
    body: bytes.subarray(bodyStart, end),
    afterJunk,
  };
}

async function* readPages(reader: ByteReader): AsyncGenerator<Page> {
  for (let afterJunk = false; ; ) {
    const bytes = await reader.peek(MAX_PAGE_BYTES);
    if (bytes.length === 0) return;
    const page = parsePage(bytes, afterJunk);
    afterJunk = !page;
    if (page) {
      reader.advance(HEADER_BYTES + page.lacing.length + page.body.length);
      yield page;
    } else {
      const next = bytes.indexOf("O".charCodeAt(0), 1);
      reader.advance(next < 0 ? bytes.length : next);
    }
  }
}

function streamBegunBy(packet: Uint8Array): OggStream | undefined {
  const begins = (marker: string, bytes: number) =>
    packet.length >= bytes && latin1(packet, 0, marker.length) === marker;
  const view = viewOf(packet);
  if (begins("OpusHead", 19)) return { codec: "opus", headers: [], granulesPerSecond: 48000 };
  if (begins("\x01vorbis", 30))
    return { codec: "vorbis", headers: [], granulesPerSecond: view.getUint32(12, true) };
  if (begins("\x7fFLAC", 51))
    return { codec: "flac", headers: [], granulesPerSecond: view.getUint32(27) >>> 12 };
  return undefined;
}

function isHeader({ codec, headers }: OggStream, packet: Uint8Array): boolean {
  if (codec === "flac") return packet[0] !== 0xff;
  return headers.length < (codec === "opus" ? 2 : 3);
}

/** Joins the segments of one stream's pages into packets. */
class PacketAssembler {
  #partial: Uint8Array | undefined;

  /** The packets that end on this page. They share its memory. */
  add({ flags, lacing, body }: Page, afterGap: boolean): Uint8Array[] {
    if (afterGap || !(flags & CONTINUED)) this.#partial = undefined;
    let lostItsStart = (flags & CONTINUED) !== 0 && !this.#partial;
    const packets: Uint8Array[] = [];
    let start = 0;
    let end = 0;
    for (const size of lacing) {
      end += size;
      if (size === FULL_SEGMENT) continue;
      const piece = body.subarray(start, end);
      if (!lostItsStart) packets.push(this.#partial ? this.#extended(piece) : piece);
      this.#partial = undefined;
      lostItsStart = false;
      start = end;
    }
    if (start < end && !lostItsStart) this.#partial = this.#extended(body.subarray(start));
    return packets;
  }

  #extended(piece: Uint8Array): Uint8Array {
    const partial = this.#partial ?? new Uint8Array(0);
    if (partial.length > MAX_PACKET_BYTES) return partial;
    const joined = new Uint8Array(partial.length + piece.length);
    joined.set(partial);
    joined.set(piece, partial.length);
    return joined;
  }
}

/** Follows one stream through its pages. */
class Follower {
  readonly stream: OggStream;
  readonly serial: number;
  ended = false;
  /** Time covered by the pages so far. */
  seconds = 0;
  #startSeconds: number | undefined;
  #sequence: number;
  readonly #assembler = new PacketAssembler();

  constructor(stream: OggStream, first: Page) {
    this.stream = stream;
    this.serial = first.serial;
    this.#sequence = first.sequence;
  }

  get hasAudio(): boolean {
    return this.#startSeconds !== undefined;
  }

  /** Whether pages are missing before this one. A captured broadcast rightly jumps after its headers. */
  lostPagesBefore(page: Page): boolean {
    return page.sequence !== this.#sequence && (this.hasAudio || page.afterJunk);
  }

  audioPackets(page: Page): Uint8Array[] {
    const { stream } = this;
    const packets = this.#assembler.add(page, page.sequence !== this.#sequence).filter((packet) => {
      if (!isHeader(stream, packet)) return packet.length > 0;
      if (stream.headers.length < KEPT_HEADERS) stream.headers.push(packet.slice());
      return false;
    });
    this.#sequence = page.sequence + 1;
    this.ended = (page.flags & LAST_PAGE) !== 0;
    if (packets.length > 0 && page.granule >= 0) {
      const endSeconds = page.granule / stream.granulesPerSecond;
      this.#startSeconds ??= endSeconds > MAX_FIRST_PAGE_SECONDS ? endSeconds : 0;
      this.seconds = endSeconds - this.#startSeconds;
    }
    return packets;
  }
}

/** The audio packets of an Ogg file's first sound track. Notes lost pages and a missing end in the tally. */
export async function* readOggBatches(reader: ByteReader, tally: Tally): AsyncGenerator<OggBatch> {
  let follower: Follower | undefined;
  let earlierSeconds = 0;
  let sawOtherCodec = false;
  for await (const page of readPages(reader)) {
    if (page.flags & FIRST_PAGE && (!follower || follower.ended || follower.hasAudio)) {
      const stream = streamBegunBy(page.body);
      sawOtherCodec ||= !stream;
      if (!stream) continue;
      earlierSeconds += follower?.seconds ?? 0;
      if (follower && !follower.ended && page.afterJunk) tally.noteDamage(earlierSeconds);
      follower = new Follower(stream, page);
    }
    if (page.serial !== follower?.serial) continue;
    if (follower.lostPagesBefore(page)) tally.noteDamage(earlierSeconds + follower.seconds);
    const packets = follower.audioPackets(page);
    checkLength(earlierSeconds + follower.seconds);
    if (packets.length === 0) continue;
    const endGranule = follower.ended && page.granule >= 0 ? page.granule : undefined;
    yield { stream: follower.stream, packets, endGranule };
  }
  if (!follower && sawOtherCodec) throw new NeedsFfmpeg("Ogg without Vorbis, Opus or FLAC sound");
  if (!follower?.ended) tally.cutShort = true;
}
