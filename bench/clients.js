// For each server: how it starts, and how a table is opened on it.
// `open(port, n, heard, timed)` resolves to n clients, two players first, each with `act(seq, uci)` and `close()`;
// `heard(client, seq, bytes)` is called as a client learns of a move. Only igroteka has clocks to run if `timed`.
const { once } = require("node:events");
const WebSocket = require("ws");
const { io } = require("socket.io-client");
const colyseusSdk = require("@colyseus/sdk");
const { many } = require("./machine.js");

const range = (n) => [...Array(n).keys()];

async function post(port, path, body, token) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${path}: ${reply.status} ${await reply.text()}`);
  return reply.json();
}

async function socket(url) {
  const ws = new WebSocket(url);
  await once(ws, "open");
  return ws;
}

exports.igroteka = {
  command: (port, o) => [
    o.igroteka,
    "serve",
    "--listen",
    `127.0.0.1:${port}`,
    "--database",
    o.database,
    "--rate-limit",
    "off",
  ],
  async open(port, n, heard, timed) {
    const tokens = await Promise.all(
      range(2).map(async (i) => (await post(port, "/api/guests", { name: `Guest ${i}` })).token),
    );
    const terms = { game: "chess", ...(timed && { clock: { initial_ms: 600_000, increment_ms: 5_000 } }) };
    const match = (await post(port, "/api/matches", terms, tokens[0])).id;
    await post(port, `/api/matches/${match}/join`, {}, tokens[1]);
    return many(n, async (i) => {
      const ws = await socket(`ws://127.0.0.1:${port}/ws`);
      ws.send(JSON.stringify({ type: "hello", token: tokens[i] }));
      ws.send(JSON.stringify({ type: "watch", match }));
      await new Promise((ready) =>
        ws.on("message", (data) => {
          const message = JSON.parse(data);
          if (message.type === "error") throw new Error(String(data));
          if (message.type === "state") ready();
          if (message.type === "diff") heard(i, message.seq, data.length);
        }),
      );
      return {
        act: (seq, action) => ws.send(JSON.stringify({ type: "act", match, seq, action })),
        close: () => ws.close(),
      };
    });
  },
};

exports.release = {
  command: (port, o) => exports.igroteka.command(port, { ...o, igroteka: o.release }),
  open: exports.igroteka.open,
};

exports.relay = {
  command: (port) => [`${__dirname}/servers/relay/target/release/relay`, port],
  open(port, n, heard) {
    const match = crypto.randomUUID();
    return many(n, async (i) => {
      const ws = await socket(`ws://127.0.0.1:${port}/${match}`);
      ws.on("message", (data) => heard(i, JSON.parse(data).seq + 1, data.length));
      return {
        act: (seq, action) => ws.send(JSON.stringify({ type: "act", match, seq, action })),
        close: () => ws.close(),
      };
    });
  },
};

exports.colyseus = {
  command: (port) => [process.execPath, `${__dirname}/servers/colyseus.js`, port],
  async open(port, n, heard) {
    const sdk = new colyseusSdk.Client(`ws://127.0.0.1:${port}`);
    const rooms = [await sdk.create("chess")];
    while (rooms.length < n) rooms.push(await sdk.joinById(rooms[0].roomId));
    return Promise.all(
      rooms.map(async (room, i) => {
        // It would go on calling a server that has been stopped, at the next one's cost.
        room.reconnection.enabled = false;
        if (room.state?.seq === undefined) await new Promise((ready) => room.onStateChange.once(ready));
        room.connection.transport.ws.addEventListener("message", ({ data }) =>
          heard(i, room.state.seq, data.byteLength),
        );
        return { act: (_, uci) => room.send("act", uci), close: () => room.leave() };
      }),
    );
  },
};

exports.boardgame = {
  command: (port) => [process.execPath, `${__dirname}/servers/boardgame.js`, port],
  async open(port, n, heard) {
    const { matchID } = await post(port, "/games/chess/create", { numPlayers: 2 });
    const clients = [];
    for (const i of range(n)) {
      const playerID = i < 2 ? String(i) : undefined;
      const credentials =
        playerID &&
        (await post(port, `/games/chess/${matchID}/join`, { playerID, playerName: "Guest" })).playerCredentials;
      const link = io(`http://127.0.0.1:${port}/chess`, { transports: ["websocket"], forceNew: true });
      link.emit("sync", matchID, playerID, credentials, 2);
      await once(link, "sync");
      link.on("patch", (...args) => heard(i, args[2], JSON.stringify(args).length));
      const move = (uci) => ({ type: "MAKE_MOVE", payload: { type: "act", args: [uci], playerID, credentials } });
      clients.push({
        act: (seq, uci) => link.emit("update", move(uci), seq, matchID, playerID),
        close: () => link.close(),
      });
    }
    return clients;
  },
};
