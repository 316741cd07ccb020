const plain = /^\d+$/;
const zeroFraction = /[.,]0{1,2}$/;
const scientific = /^(\d)(?:[.,](\d+))?e\+?(\d+)$/i;
const grouped = /^[1-9]\d{0,2}([,.'’ ])(?:\d{2,3}\1)*\d{3}$/;

/**
 * A whole number as a spreadsheet shows it, or undefined. One group after the file's own decimal mark (`1.500`)
 * could be thousands or a fraction, and `1.23E+06` may have lost digits, so both are left to the user.
 */
export function parseCount(text: string, decimalMark: '.' | ','): number | undefined {
  if (plain.test(text)) return Number(text);
  const spelled = text.normalize('NFKC').replace(/^\+/, '');
  const [, first, decimals = '', exponent] = scientific.exec(spelled) ?? [];
  if (exponent !== undefined) {
    const count = Number(`${first}.${decimals}e${exponent}`);
    return decimals.length >= Number(exponent) && Number.isInteger(count) ? count : undefined;
  }
  const whole = spelled.replace(zeroFraction, '');
  if (plain.test(whole)) return Number(whole);
  const separator = grouped.exec(whole)?.[1];
  if (separator === undefined || spelled[whole.length] === separator) return undefined;
  const groups = whole.split(separator);
  const isAmbiguous = separator === decimalMark && groups.length === 2 && whole === spelled;
  return isAmbiguous ? undefined : Number(groups.join(''));
}
