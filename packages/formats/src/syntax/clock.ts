const CLOCK = /^(?:(?:(\d{1,5})[:：])?(\d{1,5})[:：])?(\d{1,9})(?:[.,](\d{1,20}))?$/;

/** Seconds from `[[h:]m:]s[.fraction]`, or NaN. A short fraction is decimal: `,44` is 0.44 s. */
export function parseClock(clock: string): number {
  const parts = CLOCK.exec(clock);
  if (!parts) return Number.NaN;
  const [, hours = 0, minutes = 0, seconds, fraction = 0] = parts;
  // Parsed as one decimal, so that 1:01.1 is exactly the number 61.1.
  return Number(`${Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)}.${fraction}`);
}

/** A number with leading zeros. */
export function padded(value: number, digits = 2): string {
  return String(value).padStart(digits, "0");
}

/** `mm:ss`, or `h:mm:ss` from an hour on, rounded down. */
export function shortClock(seconds: number): string {
  const whole = Math.floor(seconds);
  const rest = `${padded(Math.floor(whole / 60) % 60)}:${padded(whole % 60)}`;
  return whole < 3600 ? rest : `${Math.floor(whole / 3600)}:${rest}`;
}

/** `hh:mm:ss.mmm`, as WebVTT and Normal Play Time have it. */
export function fullClock(seconds: number): string {
  const ms = Math.round(seconds * 1000);
  return `${padded(Math.floor(ms / 3_600_000))}:${shortClock((ms % 3_600_000) / 1000)}.${padded(ms % 1000, 3)}`;
}

/** Rounds away the noise that sums of decimal times leave. */
export function toMillisecond(seconds: number): number {
  return Math.round(seconds * 1000) / 1000;
}

/** A CUE sheet counts the frames of a CD. */
export const CUE_FRAMES_PER_SECOND = 75;
