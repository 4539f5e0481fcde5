// Adds this release's databases and match record to tests/fixtures/, for every later release to open.
// Run it once for a release that has a new migration, and never change the older folders:
//
//   cargo build && scripts/test node --experimental-websocket scripts/make-fixtures.mjs

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";

const { IGROTEKA, TEST_POSTGRES_URL } = process.env;
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });
const folder = `tests/fixtures/${run(IGROTEKA, "--version").trim().split(" ")[1]}`;
const save = (name, value) => writeFileSync(`${folder}/${name}`, `${JSON.stringify(value)}\n`);
const password = "correct horse battery";
let url;

async function api(path, token, body) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const reply = await fetch(`${url}api/${path}`, {
    method: body ? "POST" : "GET",
    headers,
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return reply.json();
}

/** Watches a match as one player, and gives the `state`. If `reply` makes a message of that, it is sent and awaited. */
function visit(id, token, reply) {
  const socket = new WebSocket(`${url.replace("http", "ws")}ws`);
  const send = (message) => socket.send(JSON.stringify({ ...message, match: id }));
  socket.onopen = () => [{ type: "hello", token }, { type: "watch" }].forEach(send);
  return new Promise((resolve, reject) => {
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "error") reject(new Error(message.message));
      else if (message.type === "state" && reply) send(reply(message));
      else if (message.type === "state" || message.type === "diff") resolve(message);
    };
  }).finally(() => socket.close());
}

/** Seats the players and plays. Each of `actions` is "resign", or a number that picks from the legal ones. */
async function match(table, tokens, actions = []) {
  const { id } = await api("matches", tokens[0], { ...table, sit: false });
  for (const [seat, token] of tokens.entries()) await api(`matches/${id}/join`, token, { entropy: `seat ${seat}` });
  for (const pick of actions) {
    await visit(id, tokens[(await api(`matches/${id}`)).turn], ({ seq, legal }) =>
      pick === "resign" ? { type: pick } : { type: "act", seq, action: legal.at(pick % legal.length) },
    );
  }
  return { id, tokens };
}

/** Fills a database, and gives what the server then said of it. */
async function fill(database) {
  const server = spawn(IGROTEKA, ["serve", "--listen=127.0.0.1:0", `--database=${database}`], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    url = /http\S+/.exec((await once(server.stdout, "data"))[0])[0];
    const accounts = [await api("accounts", null, { name: "Ann", password })];
    accounts.push(await api("accounts", null, { name: "Борис", password }));
    const [ann, boris] = accounts.map((session) => session.token);
    const guest = (await api("guests", null, { name: "Guest" })).token;
    const clock = { initial_ms: 600_000, increment_ms: 2000 };
    const some = [3, 14, 15, 92, 65, 35];
    const matches = [
      await match({ game: "chess", rated: true, clock }, [ann, boris], [...some, "resign"]),
      await match({ game: "cards-92" }, [guest, ann], [...some, "resign"]),
      await match({ game: "chess", rated: true, clock }, [boris, ann], some),
      await match({ game: "cards-101", options: { mode: "common" }, seats: 3 }, [ann, boris, guest], some),
      await match({ game: "cards-92", clock: { days: 3 }, visibility: "link" }, [boris, guest], some),
      await match({ game: "ludo" }, [guest, ann], some),
      await match({ game: "draughts" }, [guest]),
    ];
    for (const kept of matches) {
      const { status, seq, view, result } = await visit(kept.id, kept.tokens[0]);
      kept.state = { status, seq, view, result };
    }
    for (const account of accounts) {
      const { ratings } = await api(`players/${account.player.id}`);
      account.ratings = ratings.map(({ game, rating, matches }) => ({ game, rating, matches }));
    }
    save("record.json", await api(`matches/${matches[1].id}/record`));
    return { made_at: Date.now(), accounts, matches };
  } finally {
    server.kill();
    await once(server, "exit");
  }
}

mkdirSync(folder);
save("sqlite.json", await fill(`sqlite://${folder}/sqlite.db`));
rmSync(`${folder}/sqlite.db.lock`);
save("postgres.json", await fill(TEST_POSTGRES_URL));
const dump = run("pg_dump", "--inserts", "--no-owner", "--no-privileges", TEST_POSTGRES_URL);
// Plain SQL, without psql's own commands, and without the settings that differ between releases of Postgres.
writeFileSync(`${folder}/postgres.sql`, dump.replace(/^(--.*|\\.*|SET .*;|)\n/gm, ""));
