// Plays a whole game at random against a bot. It needs Node 22, or Node 20 with --experimental-websocket.
//
//   node docs/example-client.mjs [http://127.0.0.1:8080/] [GAME]

const [server = "http://127.0.0.1:8080/", game = "chess"] = process.argv.slice(2);

async function post(path, body, token) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(new URL(path, server), { method: "POST", headers, body: JSON.stringify(body) });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error.message);
  return reply;
}

/** Applies a JSON Merge Patch (RFC 7386). */
function merge(old, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const merged = { ...old };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = merge(merged[key], value);
  }
  return merged;
}

const { token } = await post("api/guests", { name: "Example" });
// Joining after the table is made adds our entropy to a seed that the server can no longer change.
const { id } = await post("api/matches", { game, sit: false, bots: ["easy"] }, token);
await post(`api/matches/${id}/join`, { entropy: crypto.randomUUID() }, token);

const socket = new WebSocket(new URL("ws", server.replace(/^http/, "ws")));
const send = (message) => socket.send(JSON.stringify(message));
let view;

socket.onopen = () => {
  send({ type: "hello", token });
  send({ type: "watch", match: id });
};

socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "error" && message.code !== "stale_seq") throw new Error(message.message);
  if (message.type !== "state" && message.type !== "diff") return;

  view = message.type === "state" ? message.view : merge(view, message.patch);
  if (message.type === "diff") console.log(`${message.seq}. seat ${message.by}: ${message.action}`);
  if (message.legal) {
    const action = message.legal[Math.floor(Math.random() * message.legal.length)];
    send({ type: "act", match: id, seq: message.seq, action });
  } else if (view.result) {
    console.log(JSON.stringify(view.result));
    socket.close();
  }
};

socket.onclose = () => {
  if (!view?.result) throw new Error("the socket closed before the end");
};
