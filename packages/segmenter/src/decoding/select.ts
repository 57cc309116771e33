import type { Gains } from "./gains.ts";

/**
 * What a choice must obey. Nodes are the recording's start (0), the candidates, and its end (the last).
 * A story that ends at a node may begin only at the nodes from `earliest[node]` to `latest[node]`, both ascending.
 */
export interface Limits {
  earliest: Int32Array;
  latest: Int32Array;
  /** For each node, the first one that is too near to count as far for `Gains.shared`. */
  firstNear: Int32Array;
  forbidden: Uint8Array;
}

/** The candidates with the greatest gain, less `price` for each; undefined if no choice is within the limits. */
export function selectByPrice(gains: Gains, limits: Limits, price: number): number[] | undefined {
  const layer = emptyLayer(0, limits.earliest.length);
  layer.best[0] = 0;
  fillLayer(layer, layer, gains, limits, price);
  return traceBack(() => layer, limits);
}

/** The `count` candidates with the greatest gain; undefined if no such choice is within the limits. */
export function selectByCount(gains: Gains, limits: Limits, count: number): number[] | undefined {
  const end = limits.earliest.length - 1;
  const guide = nearestByPrice(gains, limits, count);
  if (!guide) return undefined;
  // The exact answer's boundaries stay near the guide's in number, so each is sought only in a band.
  const band = Math.abs(guide.length - count) + 3;
  const start = emptyLayer(0, 1);
  start.best[0] = 0;
  const layers = [start];
  for (let story = 1; story <= count + 1; story++) {
    const first = story > count ? end : (guide[story - 1 - band] ?? (story <= band ? 0 : end - 1)) + 1;
    const layer = emptyLayer(
      first,
      story > count ? end + 1 : Math.min(end, (guide[story - 1 + band] ?? end) + 2),
    );
    fillLayer(layer, layers[story - 1], gains, limits, 0);
    layers.push(layer);
  }
  return traceBack((storiesAfter) => layers[count + 1 - storiesAfter], limits);
}

/** Bisects the price until the choice has about `count` boundaries. */
function nearestByPrice(gains: Gains, limits: Limits, count: number): number[] | undefined {
  let nearest: number[] | undefined;
  // Prices run over many orders of magnitude, and only a count beyond the likely candidates needs one below 0.
  for (let low = -16, high = 16, round = 0; round < 14; round++) {
    const middle = (low + high) / 2;
    const chosen = selectByPrice(gains, limits, Math.sinh(middle) / 1000);
    if (!chosen) return undefined;
    if (!nearest || Math.abs(chosen.length - count) < Math.abs(nearest.length - count)) nearest = chosen;
    if (Math.abs(chosen.length - count) <= 2) break;
    if (chosen.length > count) low = middle;
    else high = middle;
  }
  return nearest;
}

/** For the nodes from `first` on, the best total with a boundary there, and the boundary before it. */
interface Layer {
  first: number;
  best: Float64Array;
  previous: Int32Array;
}

function emptyLayer(first: number, end: number): Layer {
  const length = Math.max(0, end - first);
  return { first, best: new Float64Array(length).fill(-Infinity), previous: new Int32Array(length) };
}

/** Extends the choices in `source` by one story. Far starts differ only in their totals, so a queue keeps the best. */
function fillLayer(layer: Layer, source: Layer, gains: Gains, limits: Limits, price: number): void {
  const { earliest, latest, firstNear, forbidden } = limits;
  const end = earliest.length - 1;
  const sourceEnd = source.first + source.best.length;
  const totalAt = (node: number) => source.best[node - source.first];
  const queue = new Int32Array(source.best.length);
  let head = 0;
  let tail = 0;
  let unqueued = source.first;
  for (let node = Math.max(1, layer.first); node < layer.first + layer.best.length; node++) {
    if (forbidden[node]) continue;
    const allowedEnd = Math.min(latest[node] + 1, sourceEnd);
    for (; unqueued < Math.min(allowedEnd, firstNear[node]); unqueued++) {
      while (tail > head && totalAt(queue[tail - 1]) < totalAt(unqueued)) tail--;
      queue[tail++] = unqueued;
    }
    while (head < tail && queue[head] < earliest[node]) head++;
    let previous = queue[head];
    let best = head < tail ? totalAt(previous) : -Infinity;
    for (let start = Math.max(unqueued, earliest[node]); start < allowedEnd; start++) {
      if (totalAt(start) <= best) continue;
      const total = totalAt(start) - gains.shared(start - 1, node - 1);
      if (total > best) [best, previous] = [total, start];
    }
    layer.best[node - layer.first] = node === end ? best : best + gains.alone[node - 1] - price;
    layer.previous[node - layer.first] = previous;
  }
}

function traceBack(layerOf: (storiesAfter: number) => Layer, limits: Limits): number[] | undefined {
  const chosen: number[] = [];
  for (let node = limits.earliest.length - 1; ; ) {
    const layer = layerOf(chosen.length);
    if (layer.best[node - layer.first] === -Infinity) return undefined;
    node = layer.previous[node - layer.first];
    if (node === 0) return chosen.reverse();
    chosen.push(node - 1);
  }
}
