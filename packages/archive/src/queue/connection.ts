import { once } from "node:events";
import { StoryseamError } from "@storyseam/core";
import type * as BullMq from "bullmq";
import type { Redis } from "ioredis";
import type { Reporting } from "../reporting.ts";

export const QUEUE_NAME = "storyseam";
const RECONNECT_MS = 500;
const FIRST_CONNECTION_MS = 10_000;

/** BullMQ and an open connection for it. */
export interface Connection {
  bullmq: typeof BullMq;
  redis: Redis;
  /** The server, without any name or password. */
  name: string;
  /** Tells of a fault that BullMQ will get over, unless it is the lost connection, which has been told of. */
  onError: (error: Error) => void;
}

/** Connects to Redis. A first connection that fails is an error; a later one is retried for as long as it takes. */
export async function connect(url: string, { onNote }: Reporting): Promise<Connection> {
  const { name, ...address } = addressOf(url);
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch(refuseMissing);
  // Commands then wait through a restart.
  const redis = new Redis({ ...address, maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS });
  // Redis quotes the arguments of a command that it does not know.
  const safely = ({ message, code }: NodeJS.ErrnoException) =>
    address.password ? (message || `${code}`).replaceAll(address.password, "***") : message || code;
  const ready = once(redis, "ready", { signal: AbortSignal.timeout(FIRST_CONNECTION_MS) });
  redis.on("error", () => {});
  await ready.catch((error) => {
    redis.disconnect();
    // The error itself holds the password, so it is not passed on as a cause.
    throw new StoryseamError(
      `${name}: ${error.name === "AbortError" ? "Redis does not answer" : safely(error)}`,
    );
  });
  let isLost = false;
  redis.on("reconnecting", () => {
    if (!isLost) onNote?.(`warning: ${name}: the connection is lost; waiting for Redis`);
    isLost = true;
  });
  redis.on("ready", () => {
    onNote?.(`${name}: connected again`);
    isLost = false;
  });
  const onError = (error: NodeJS.ErrnoException) => {
    if (!isLost && !error.syscall) onNote?.(`warning: ${name}: ${safely(error)}`);
  };
  return { bullmq, redis, name, onError };
}

function addressOf(text: string) {
  try {
    const { protocol, host, hostname, port, pathname, username, password, search } = new URL(text);
    if (!/^rediss?:$/.test(protocol) || !hostname || search || !/^(\/\d*)?$/.test(pathname))
      throw new TypeError();
    return {
      name: `${protocol}//${host}${pathname}`,
      host: hostname.replace(/^\[|\]$/g, ""),
      port: Number(port || 6379),
      db: Number(pathname.slice(1)),
      username: decodeURIComponent(username),
      password: decodeURIComponent(password) || process.env.STORYSEAM_REDIS_PASSWORD,
      tls: protocol === "rediss:" ? {} : undefined,
    };
  } catch {
    throw new StoryseamError("the queue needs a URL such as redis://host:6379/0, or rediss:// for TLS");
  }
}

function refuseMissing(error: NodeJS.ErrnoException): never {
  if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  throw new StoryseamError(
    "a queue needs BullMQ: run `npm install bullmq ioredis` where storyseam is installed (with -g if it is global)",
  );
}
