/** 0 up to `none`, 1 from `all` on, and a straight line between. Either end may be the greater. */
export function ramp(value: number, none: number, all: number): number {
  return Math.max(0, Math.min(1, (value - none) / (all - none)));
}
