// Players' names in sentences.

// No script before U+0590, where Hebrew starts, runs from right to left.
const MAY_RUN_LEFTWARD = /[\u0590-\u{10ffff}]/u;

/**
 * The plain-text form of <bdi>: it stops a right-to-left name from reordering the words and numbers beside it.
 * @param {string} name
 */
export const isolated = (name) => (MAY_RUN_LEFTWARD.test(name) ? `\u2068${name}\u2069` : name);
