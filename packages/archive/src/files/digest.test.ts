import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../testing/folders.ts";
import { digestFile } from "./digest.ts";

test.for([0, 3_000_001, 17_000_001])(
  "a file of %i bytes has its SHA-256, whichever thread hashes it",
  async (size) => {
    const bytes = Buffer.alloc(size, "seven b");
    const path = join(scratchFolder({ a: bytes }), "a");
    expect(await digestFile(path)).toBe(createHash("sha256").update(bytes).digest("hex"));
    await expect(digestFile(path, AbortSignal.abort())).rejects.toThrow(/abort/);
  },
);
