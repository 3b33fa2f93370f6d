// A page's socket. It reconnects after a drop, or after the device has slept.
import { canReachServer } from "./ask.js";
import { hasServer, openSocket, pagePath } from "./transport.js";

/** Says whether the request went out. @typedef {(request: {type: string, [key: string]: unknown}) => boolean} Send */
/** News of the connection itself. @typedef {{type: "online"} | {type: "offline", unshared: boolean} | {type: "closed", reason: string}} Status */

const PING_EVERY = 10_000;
const TIMEOUT = 4000;
// The close code for a guest whose host has stopped sharing on their Wi-Fi.
const SHARING_STOPPED = 4000;

/**
 * @template Message What the server sends on this socket.
 * @param {(message: Message | Status) => void} receive
 * @param {string} [page] Whose socket it is.
 * @returns {Send}
 */
export function connect(receive, page = pagePath) {
  const address = `${page}/live`;
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let finished = false;
  let unshared = false;
  let retry = 0;
  let watchdog = 0;

  // Firefox waits up to a minute after sockets have failed, so one is opened only once the server answers.
  async function reopen() {
    clearTimeout(retry);
    const answered = await canReachServer();
    if (socket) return;
    if (answered) open();
    else drop();
  }

  function open() {
    clearTimeout(retry);
    let greeted = false;
    socket = openSocket(address);
    startWatchdog(3 * TIMEOUT);
    socket.onclose = ({ code }) => {
      unshared ||= code === SHARING_STOPPED;
      drop();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      stopWatchdog();
      failures = 0;
      unshared = false;
      finished ||= message.type === "closed";
      if (!greeted) receive({ type: "online" });
      if (!greeted && document.hidden) check();
      greeted = true;
      if (message.type !== "pong") receive(message);
    };
  }

  // A dead connection can look open for minutes, so silence counts as a drop.
  /** @param {number} within */
  function startWatchdog(within) {
    // In the app, silence only means that a bot is thinking.
    if (hasServer) watchdog ||= setTimeout(drop, within);
  }

  function stopWatchdog() {
    clearTimeout(watchdog);
    watchdog = 0;
  }

  function drop() {
    stopWatchdog();
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = null;
    if (finished) return;
    receive({ type: "offline", unshared });
    clearTimeout(retry);
    retry = setTimeout(reopen, Math.min(3000, 200 * 2 ** failures++) * (0.5 + Math.random() / 2));
  }

  /** @type {Send} */
  function send(request) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(request));
    startWatchdog(TIMEOUT);
    return true;
  }

  function check() {
    if (socket) send({ type: "ping", hidden: document.hidden });
    else if (!finished) reopen();
  }

  setInterval(check, PING_EVERY);
  addEventListener("online", check);
  // The server notifies a player whose page is hidden, so it is told of each change at once.
  document.addEventListener("visibilitychange", check);
  open();
  return send;
}
