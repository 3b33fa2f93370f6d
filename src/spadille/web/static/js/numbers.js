// Numbers in words.

/** @type {(number: number, thing: string) => string} */
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const plain = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? "+" : "") + plain(number);

/** @param {number | null} bid */
export const bidName = (bid) => String(bid || "nil");
