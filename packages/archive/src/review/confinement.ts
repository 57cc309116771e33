import { realpath } from "node:fs/promises";
import { isAbsolute, relative, sep } from "node:path";
import type { MiddlewareHandler } from "hono";
import { FileError } from "../files/file-error.ts";
import type { RecordingFiles } from "../recordings/pairing.ts";

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Whether a path, once its links are followed, lies outside a folder. One that leads nowhere does not. */
export async function leadsOutside(folder: string, path: string): Promise<boolean> {
  const target = await realpath(path).catch(() => undefined);
  if (target === undefined) return false;
  const route = relative(await realpath(folder), target);
  return route.split(sep)[0] === ".." || isAbsolute(route);
}

export function pathsOf({ audio, transcripts, references }: RecordingFiles): string[] {
  return transcripts.concat(audio ?? [], references);
}

/** A file may have become a link since the folder was listed, so each is checked again as it is used. */
export async function checkInside(folder: string, ...paths: string[]): Promise<void> {
  for (const path of paths)
    if (await leadsOutside(folder, path)) throw new FileError(path, "this link leads out of the folder");
}

/** Keeps out other sites that the user has open: by a name that they point at loopback, by script or by tag. */
export const ownPagesOnly: MiddlewareHandler = async (context, next) => {
  const { host = "", origin = `http://${host}`, "sec-fetch-site": site = "none" } = context.req.header();
  const isEmbedded = context.req.path !== "/" && site !== "none" && site !== "same-origin";
  if (!LOOPBACK_HOST.test(host) || origin !== `http://${host}` || isEmbedded)
    return context.json({ error: "only the dashboard's own pages may ask this server" }, 403);
  return next();
};
