/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(range: number[], share: number) => number} */
export const between = ([low, high], share) => low + share * (high - low);
