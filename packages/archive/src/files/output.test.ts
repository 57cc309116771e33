import { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../testing/folders.ts";
import { writeOutput, writeOutputs } from "./output.ts";

test("a file that exists is replaced only by force", async () => {
  const path = join(scratchFolder({ "a.csv": "old" }), "a.csv");
  await expect(writeOutput(path, "new")).rejects.toThrow(`${path}: the file exists; pass --force`);
  expect(readFileSync(path, "utf8")).toBe("old");
  await writeOutput(path, ["n", "ew"], { force: true });
  expect(readFileSync(path, "utf8")).toBe("new");
});

test("an input is never replaced, under any of its names", async () => {
  const folder = scratchFolder({ "in.srt": "words" });
  const input = join(folder, "in.srt");
  symlinkSync(input, join(folder, "soft"));
  linkSync(input, join(folder, "hard"));
  for (const name of ["in.srt", "soft", "hard"]) {
    const writing = writeOutput(join(folder, name), "lost", { force: true, inputs: [input] });
    await expect(writing).rejects.toThrow("this is an input");
  }
});

test("a full disk leaves none of the files, and what was there before", async () => {
  const folder = scratchFolder({ "1.txt": "old" });
  const fillDisk = async (draft: string) => {
    writeFileSync(draft, "half");
    throw Object.assign(new Error("write"), { code: "ENOSPC", errno: -28 });
  };
  const outputs = [
    { path: join(folder, "1.txt"), content: "new" },
    { path: join(folder, "2.txt"), content: fillDisk },
  ];
  await expect(writeOutputs(outputs, { force: true })).rejects.toThrow("2.txt: no space left on device");
  expect(readdirSync(folder)).toEqual(["1.txt"]);
  expect(readFileSync(join(folder, "1.txt"), "utf8")).toBe("old");
});

test("a file that appears during the work is kept", async () => {
  const path = join(scratchFolder(), "new/folder/a.txt");
  const race = async (draft: string) => {
    writeFileSync(draft, "ours");
    writeFileSync(path, "theirs");
  };
  await expect(writeOutput(path, race)).rejects.toThrow("the file exists");
  expect(readFileSync(path, "utf8")).toBe("theirs");
});
