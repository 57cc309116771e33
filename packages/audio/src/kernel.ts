import { KERNEL_BASE64 } from "../generated/kernel.ts";

/** The inner loops in `kernel/`, documented there. Arrays are passed by their `byteOffset`. */
type Routines = Record<
  | "widen"
  | "mix"
  | "resample"
  | "hopMoments"
  | "framePowers"
  | "bandPowers"
  | "toDecibels"
  | "halveRate"
  | "lowPass"
  | "findCandidates"
  | "choosePath",
  (...numbers: number[]) => void
>;

const PAGE_BYTES = 65536;
// Routines read and write whole vectors, so each array has room to spare after it.
const SLACK_FLOATS = 16;

let compiled: WebAssembly.Module | undefined;

/** The routines, with a memory of their own that holds float arrays of the given lengths. */
export type Kernel<Name extends string> = Routines & Record<Name, Float32Array>;

/** Makes a kernel. Its memory never grows, so the arrays stay valid. */
export function createKernel<Name extends string>(lengths: Record<Name, number>): Kernel<Name> {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL_BASE64), (byte) => byte.charCodeAt(0)));
  let byteCount = 0;
  const places = Object.entries<number>(lengths).map(([name, length]) => {
    const byteOffset = byteCount;
    byteCount += Math.ceil((length + SLACK_FLOATS) / 16) * 64;
    return { name, byteOffset, length };
  });
  const pages = Math.ceil(byteCount / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  const arrays = places.map(({ name, byteOffset, length }) => [
    name,
    new Float32Array(memory.buffer, byteOffset, length),
  ]);
  return { ...exports, ...Object.fromEntries(arrays) };
}
