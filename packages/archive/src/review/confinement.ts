import { realpath } from "node:fs/promises";
import { isAbsolute, relative, sep } from "node:path";

/** Whether a path, once its links are followed, lies outside a folder. One that leads nowhere does not. */
export async function leadsOutside(folder: string, path: string): Promise<boolean> {
  const target = await realpath(path).catch(() => undefined);
  if (target === undefined) return false;
  const route = relative(await realpath(folder), target);
  return route.split(sep)[0] === ".." || isAbsolute(route);
}
