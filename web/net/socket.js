// The page's one socket. It opens when there is a token or something to follow, and reopens by itself.

import { expire, onSession, setPlayer, token } from "./session.js";
import { site } from "./site.js";

/** @import { ClientMessage, ServerMessage } from "#protocol" */

const PING_EVERY_MS = 20_000;
const ANSWER_WITHIN_MS = 6000;
const LONGEST_PAUSE_MS = 5000;
/** Other messages come unasked, so they do not show that the server can hear this page. */
const ANSWERS = ["welcome", "pong", "state", "diff", "error"];

/** @type {Set<(message: ServerMessage) => void>} */
const readers = new Set();
/** @type {Set<(connected: boolean) => void>} */
const observers = new Set();
/** For each match and tournament that is followed, the messages that ask for it. @type {Map<string, ClientMessage[]>} */
const watched = new Map();
/** @type {WebSocket | undefined} */
let socket;
/** @type {string | undefined} */
let greetedWith;
/** The match that was last opened. A cluster's balancer brings the socket to that match's node. @type {string | undefined} */
let table;
let welcomed = false;
let unansweredPings = 0;
let connected = true;
let failures = 0;
let retry = 0;
let deadline = 0;

export function startSocket() {
  onSession(() => token() !== greetedWith && open());
  const wake = () => (socket ? probe() : open());
  addEventListener("online", wake);
  document.addEventListener("resume", wake);
  addEventListener("offline", () => socket && lost());
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  setInterval(probe, PING_EVERY_MS);
  open();
}

/** Closes the socket until the page wakes, or is seen again. */
export function rest() {
  close();
}

/** @param {(message: ServerMessage) => void} reader @param {AbortSignal} [signal] */
export function onMessage(reader, signal) {
  readers.add(reader);
  signal?.addEventListener("abort", () => readers.delete(reader));
}

/** @param {(connected: boolean) => void} observer @param {AbortSignal} [signal] */
export function onConnection(observer, signal) {
  observers.add(observer);
  signal?.addEventListener("abort", () => observers.delete(observer));
}

/** Follows a match, across reconnections, until the signal fires. @param {string} match @param {AbortSignal} signal */
export function watch(match, signal) {
  if (site().cluster && table !== match && !signal.aborted) {
    // The first node to be asked takes the match, so this one must not be.
    table = match;
    close();
  }
  subscribe(match, { type: "watch", match }, { type: "unwatch", match }, signal);
}

/** The same as a spectator, even with a seat there. @param {string} match @param {AbortSignal} signal */
export function spectate(match, signal) {
  subscribe(match, { type: "spectate", match }, { type: "unwatch", match }, signal);
}

/** The same for a tournament. @param {string} tournament @param {AbortSignal} signal */
export function followTournament(tournament, signal) {
  subscribe(tournament, { type: "follow", tournament }, { type: "unfollow", tournament }, signal);
}

/** @param {string} id @param {ClientMessage} start @param {ClientMessage} stop @param {AbortSignal} signal */
function subscribe(id, start, stop, signal) {
  if (signal.aborted) return;
  const asking = watched.get(id) ?? [];
  // A socket sees a match in one way, and the first here is the one in force: the seat's comes before a spectator's.
  if (start.type === "watch") asking.unshift(start);
  else asking.push(start);
  watched.set(id, asking);
  if (socket) write(asking[0]);
  else open();
  signal.addEventListener("abort", () => {
    const place = asking.indexOf(start);
    asking.splice(place, 1);
    if (asking.length === 0) watched.delete(id);
    if (place === 0) write(asking[0] ?? stop);
  });
}

/** Whether the message could be sent. Nothing is queued, and nothing goes before the `welcome`. @param {ClientMessage} message */
export function send(message) {
  if (!welcomed || !write(message)) return false;
  // Only these are sure of an answer, so a ping follows any other.
  if (!["act", "watch"].includes(message.type)) probe();
  return true;
}

/** @param {ClientMessage} message */
function write(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  if (["ping", "act", "watch"].includes(message.type)) deadline ||= setTimeout(lost, ANSWER_WITHIN_MS);
  return true;
}

function probe() {
  if (write({ type: "ping" })) unansweredPings++;
}

function open() {
  close();
  greetedWith = token();
  if (!greetedWith && watched.size === 0) return report(true);
  const address = new URL(table ? `ws?match=${table}` : "ws", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  // A slow link gets longer each time, so that it connects in the end.
  deadline = setTimeout(lost, ANSWER_WITHIN_MS * Math.min(1 + failures, 4));
  socket.onopen = () => {
    write({ type: "hello", token: greetedWith });
    for (const [asking] of watched.values()) write(asking);
    probe();
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = lost;
}

/** @param {ServerMessage} message */
function receive(message) {
  if (message.type === "pong") unansweredPings--;
  if (ANSWERS.includes(message.type)) {
    clearTimeout(deadline);
    deadline = unansweredPings > 0 ? setTimeout(lost, ANSWER_WITHIN_MS) : 0;
  }
  if (message.type === "welcome") {
    welcomed = true;
    failures = 0;
    report(true);
    if (message.player) setPlayer(message.player);
  }
  if (message.type === "error" && message.code === "bad_token" && greetedWith) return expire(greetedWith);
  if (message.type === "error" && !welcomed && ["bad_token", "forbidden"].includes(message.code)) {
    // The site is private, and there is no use in asking again until someone signs in.
    close();
    report(true);
    return void dispatchEvent(new Event("shutout"));
  }
  for (const reader of [...readers]) reader(message);
}

function close() {
  clearTimeout(retry);
  clearTimeout(deadline);
  [deadline, unansweredPings, welcomed] = [0, 0, false];
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = undefined;
}

function lost() {
  close();
  report(false);
  // The jitter keeps a restarted server from getting every client at once.
  retry = setTimeout(open, Math.min(300 * 2 ** failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2));
}

/** @param {boolean} now */
function report(now) {
  if (connected === now) return;
  connected = now;
  for (const observer of [...observers]) observer(now);
}
