import { getSystemErrorMap } from "node:util";
import { StoryseamError } from "@storyseam/core";

/** A failure whose message names the file and then the cause. */
export class FileError extends StoryseamError {
  constructor(path: string, reason: string, options?: ErrorOptions) {
    super(`${path}: ${reason}`, options);
  }
}

/** Any failure, a fault of ours included, as one that names a file. */
export function asFileError(path: string, cause: Error): FileError {
  return cause instanceof FileError ? cause : new FileError(path, cause.message, { cause });
}

/** Where the system's own words would puzzle. */
const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "this is a folder, not a file",
  ENOTDIR: "a file stands where a folder is needed",
  EEXIST: "a file stands where a folder is needed",
};

/** Does the work, and names the file in any failure that is not a fault of ours and names none yet. */
export async function concerning<Result>(
  path: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof FileError) throw cause;
    if (cause instanceof StoryseamError) throw new FileError(path, cause.message, { cause });
    const { code = "", errno } = cause as NodeJS.ErrnoException;
    if (errno === undefined) throw cause;
    throw new FileError(path, reasonFor(path, code, errno), { cause });
  }
}

function reasonFor(path: string, code: string, errno: number): string {
  // Node reads a name in a legacy encoding with replacement characters, and then cannot find it.
  if (code === "ENOENT" && path.includes("\ufffd")) return "the name is not UTF-8; rename it, as convmv can";
  return REASONS[code] ?? getSystemErrorMap().get(errno)?.[1] ?? code;
}
