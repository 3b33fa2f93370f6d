// Numbers in words.

/** @type {(number: number, thing: string) => string} */
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const plain = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? "+" : "") + plain(number);

/** @param {number | null} bid */
export const bidName = (bid, blind = false) => `${blind ? "blind " : ""}${bid || "nil"}`;

/** @type {(hand: {bids: (number | null)[], blind: number | null}, seat: number) => string} */
export const bidOf = ({ bids, blind }, seat) => bidName(bids[seat], blind === seat);
