// Compiles the current package's kernel/ to WebAssembly and embeds it in a module, so that no bundler or browser has a file to find.
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

// Warning 112 is about passing vectors to JavaScript, which only exports between kernel files would do.
const flags =
  "-O3 --converge --noAssert --enable simd --runtime stub --importMemory --disableWarning 112 --outFile kernel.wasm";
let wasm;
const { error } = await asc.main(["kernel/index.ts", ...flags.split(" ")], {
  stderr: process.stderr,
  writeFile: (_name, bytes) => {
    wasm = Buffer.from(bytes);
  },
});
if (error) throw error;
mkdirSync("generated", { recursive: true });
writeFileSync("generated/kernel.ts", `export const KERNEL_BASE64: string = "${wasm.toString("base64")}";\n`);
