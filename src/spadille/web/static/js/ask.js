// Asking the server for JSON.

/**
 * Fails with the server's own reason, or says that it could not be reached.
 * @param {string} address
 * @param {BodyInit} [body] Makes it a post.
 */
export async function ask(address, body) {
  const request = { method: body === undefined ? "GET" : "POST", headers: { Accept: "application/json" }, body };
  const response = await fetch(address, request).catch(() => {
    throw new Error("The server cannot be reached. Try again in a moment.");
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson ? await response.json() : { error: await response.text() };
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
