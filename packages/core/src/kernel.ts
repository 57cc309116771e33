const PAGE_BYTES = 65536;
// Routines read and write whole vectors, so each array has room to spare after it.
const SLACK_FLOATS = 16;

/** A WebAssembly module's routines, with the float arrays in its memory. Arrays are passed by their `byteOffset`. */
export type Kernel<Routine extends string, Name extends string> = Record<
  Routine,
  (...numbers: number[]) => void
> &
  Record<Name, Float32Array>;

/** Gives a maker of kernels, each with a memory of its own. That never grows, so its arrays stay valid. */
export function kernelMaker<Routine extends string>(
  wasmBase64: string,
): <Name extends string>(lengths: Record<Name, number>) => Kernel<Routine, Name> {
  let compiled: WebAssembly.Module | undefined;
  return (lengths) => {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(wasmBase64), (byte) => byte.charCodeAt(0)));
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
  };
}
