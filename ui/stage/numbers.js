/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(range: number[], share: number) => number} */
export const between = ([low, high], share) => low + share * (high - low);

/**
 * `value`, to about as many decimals as give `length` so many digits.
 * @type {(value: number, length: number, digits: number) => number}
 */
export const rounded = (value, length, digits) =>
  Number(value.toFixed(clamp(Math.ceil(digits - Math.log10(length)), 0, 100)));
