import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";

/** Starts the `chromium` on PATH, headless. In a test, call `needProgram(context, "chromium")` first. */
export function launchChromium(): Promise<Browser> {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
