const DIGITS = "零一二三四五六七八九";
const UNITS: [value: number, name: string][] = [
  [1e8, "亿"],
  [1e4, "万"],
  [1000, "千"],
  [100, "百"],
  [10, "十"],
];
/** Longer runs of digits are codes or telephone numbers. */
const LONGEST_AMOUNT = 10;
/** After these, a 2 names a place in a series (二) and does not count things (两). */
const SERIAL = /^([月日号楼班比]|年级|\P{L}|$)/u;

/** The characters that a reader says for a number in digits, given the text before and after it. */
export function readNumber(number: string, before: string, after: string): string {
  const [whole, ...decimals] = number.replaceAll(",", "").split(".");
  const isYear = /^[12]\d{3}$/.test(number) && after.startsWith("年");
  const isCode = isYear || /^0\d/.test(whole) || whole.length > LONGEST_AMOUNT;
  const amount = isCode ? digitByDigit(whole) : readAmount(Number(whole));
  const spoken = [amount.replace(/^一十/, "十"), ...decimals.map(digitByDigit)].join("点");
  if (/^[%％]/.test(after)) return `百分之${spoken}`;
  if (before.endsWith("第")) return spoken;
  return number === "2" && !SERIAL.test(after) ? "两" : spoken.replace(/^二(?=[千万亿])/, "两");
}

function digitByDigit(digits: string): string {
  return digits.replace(/\d/g, (digit) => DIGITS[Number(digit)]);
}

function readAmount(amount: number): string {
  const unit = UNITS.find(([value]) => amount >= value);
  if (!unit) return DIGITS[amount];
  const [value, name] = unit;
  const rest = amount % value;
  const tail = rest === 0 ? "" : (rest < value / 10 ? DIGITS[0] : "") + readAmount(rest);
  return readAmount(Math.floor(amount / value)) + name + tail;
}
