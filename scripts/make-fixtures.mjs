// Has the server in $IGROTEKA fill a database of each kind, for every later release to open, and saves both in a new
// folder with what the server said of them. Those in tests/fixtures/ are never changed once they are made.
//
//   scripts/test node --experimental-websocket scripts/make-fixtures.mjs FOLDER [GAME[:KEY=VALUE,…]… | all]
//
// With no game it makes a little of everything that this release has. Otherwise it makes a finished and a live match
// of each, which an earlier release can do too, and `all` is every variant of every game. The databases are saved while
// the server runs, so they are as a crash would leave them.

import { execFileSync, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const { IGROTEKA, TEST_POSTGRES_URL } = process.env;
const [folder, ...games] = process.argv.slice(2);
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 30 });
const save = (name, value) => writeFileSync(`${folder}/${name}`, `${JSON.stringify(value)}\n`);
const password = "correct horse battery";
let url;

async function api(path, token, body, method = body ? "POST" : "GET") {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const reply = await fetch(`${url}api/${path}`, { method, headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
  return JSON.parse((await reply.text()) || "null");
}

/** A socket that watches a match as one player, with the last `state` or `diff` that it has heard. */
async function watch(id, token) {
  const socket = new WebSocket(`${url.replace("http", "ws")}ws`);
  const heard = on(socket, "message");
  const seat = {
    send: (message) => socket.send(JSON.stringify({ ...message, match: id })),
    close: () => socket.close(),
    async next(types = ["state", "diff"]) {
      const message = JSON.parse((await heard.next()).value[0].data);
      if (message.type === "error") throw new Error(message.message);
      if (types.includes(message.type)) seat.last = message;
      else await seat.next(types);
    },
  };
  await once(socket, "open");
  [{ type: "hello", token }, { type: "watch" }].forEach(seat.send);
  await seat.next();
  return seat;
}

/** Seats the players at a new table, unless it has an `id`, and plays to the end or for `most` actions, the same ones
 * each time. Then it may resign, or `talk`: say a line and offer a draw. */
async function match(table, tokens, { most = 0, resign = false, talk = false } = {}) {
  const { id } = table.id ? table : await api("matches", tokens[0], { ...table, sit: false });
  for (const [seat, token] of tokens.entries()) await api(`matches/${id}/join`, token, { entropy: `seat ${seat}` });
  const seats = await Promise.all(tokens.map((token) => watch(id, token)));
  for (let pick = 1; seats[0].last.status === "playing"; pick = (pick * 48271) % 0x7fffffff) {
    const mover = seats.find((seat) => seat.last.legal);
    const { seq, legal } = mover.last;
    if (seq >= most && !resign) break;
    mover.send(seq >= most ? { type: "resign" } : { type: "act", seq, action: legal[pick % legal.length] });
    await Promise.all(seats.map((seat) => seat.next()));
  }
  if (talk) {
    seats[0].send({ type: "chat", text: "Ничья? <b>Draw?</b>" });
    seats[0].send({ type: "offer", kind: "draw" });
    await seats[1].next(["offers"]);
  }
  const again = await watch(id, tokens[0]);
  for (const seat of [...seats, again]) seat.close();
  const { status, seq, view, result, chat, offers } = again.last;
  return { id, tokens, state: { status, seq, view, result, chat, offers } };
}

async function sampler(ann, boris, guest) {
  const clock = { initial_ms: 600_000, increment_ms: 2000 };
  const [some, resigned] = [{ most: 6 }, { most: 6, resign: true }];
  return [
    await match({ game: "cards-92" }, [guest, ann], resigned),
    await match({ game: "chess", rated: true, clock }, [ann, boris], resigned),
    await match({ game: "chess", rated: true, clock }, [boris, ann], some),
    await match({ game: "cards-101", options: { mode: "common" }, seats: 3 }, [ann, boris, guest], some),
    await match({ game: "cards-92", clock: { days: 3 }, visibility: "link" }, [boris, guest], some),
    await match({ game: "chess", clock, odds_ms: [600_000, 300_000] }, [guest, boris], { ...some, talk: true }),
    await match({ game: "ludo" }, [guest, ann], some),
    await match({ game: "draughts" }, [guest]),
  ];
}

/** A club, some study and a tournament in its first round, with the replies that tell of them. */
async function surroundings(database, matches, ann, boris) {
  run(IGROTEKA, "admin", "Ann", `--database=${database}`);
  await api("admin/site", ann, { name: "Клуб", notice: "Thursday at seven" }, "PATCH");
  await api("admin/invitations", ann, {});
  const { player } = await api("guests", null, { name: "Rude" });
  await api(`me/blocks/${player.id}`, boris, {}, "PUT");
  await api("reports", boris, { player: player.id, note: "The name" });
  await api("games/chess/puzzles/1", boris, {});
  while (!(await api(`matches/${matches[0].id}/review`, ann, {})).review) await sleep(200);

  const terms = { name: "Cup", format: "swiss", game: "cards-92", clock: { initial_ms: 600_000 } };
  const { id } = await api("tournaments", ann, { ...terms, rounds: 2, pause_ms: 0 });
  const tokens = {};
  for (const name of ["Cat", "Dan", "Eve"]) {
    const session = await api("guests", null, { name });
    tokens[session.player.id] = session.token;
    await api(`tournaments/${id}/join`, session.token, {});
  }
  await api(`tournaments/${id}/chat`, ann, { text: "Good luck" });
  await api(`tournaments/${id}/start`, ann, {});
  const [table] = (await api(`tournaments/${id}/rounds/1`)).tables;
  const seated = table.players.map((player) => tokens[player]);
  matches.push(await match({ id: table.match }, seated, { most: 6 }));

  const paths = [
    [ann, ["site", "admin/invitations", "admin/reports", "admin/log"]],
    [boris, ["me/blocks", "me/progress", `tournaments/${id}/standings`, `tournaments/${id}/rounds/1`]],
  ].flatMap(([token, paths]) => paths.map((path) => ({ token, path })));
  const read = async ({ token, path }) => ({ token, path: `/api/${path}`, reply: await api(path, token) });
  return { tournament: id, reads: await Promise.all(paths.map(read)) };
}

/** The tables that the command line asks for. */
async function tables() {
  if (games[0] !== "all") {
    const table = ([game, options = ""]) => ({
      game,
      options: Object.fromEntries(new URLSearchParams(options.replaceAll(",", "&"))),
    });
    return games.map((written) => table(written.split(":")));
  }
  const variants = ({ id, variants }) => [{}, ...variants].map(({ options }) => ({ game: id, options }));
  return (await api("games")).flatMap(variants);
}

/** The live match is the finished one but for its last two entries, where a correction is likeliest to tell. */
async function pairs(players) {
  const matches = [];
  for (const table of await tables()) {
    const { seats } = await api(`games/${table.game}/preview`, null, { options: table.options });
    const finished = await match(table, players.slice(0, seats.min), { most: 400, resign: true });
    matches.push(finished, await match(table, finished.tokens, { most: finished.state.seq - 2 }));
  }
  return matches;
}

/** Fills a database, has it kept, and gives what the server then said of it. */
async function fill(database, keep) {
  const flags = ["--listen=127.0.0.1:0", `--database=${database}`, "--rate-limit=off", "--insecure-seed=1"];
  const server = spawn(IGROTEKA, ["serve", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    url = /http\S+/.exec((await once(server.stdout, "data"))[0])[0];
    const accounts = [await api("accounts", null, { name: "Ann", password })];
    accounts.push(await api("accounts", null, { name: "Борис", password }));
    const [ann, boris] = accounts.map((session) => session.token);
    const guest = (await api("guests", null, { name: "Guest" })).token;
    const matches = await (games.length ? pairs([ann, boris, guest]) : sampler(ann, boris, guest));
    const more = games.length ? {} : await surroundings(database, matches, ann, boris);
    for (const account of accounts) {
      const { ratings } = await api(`players/${account.player.id}`);
      account.ratings = ratings.map(({ game, rating, matches }) => ({ game, rating, matches }));
    }
    save("record.json", await api(`matches/${matches[0].id}/record`));
    keep();
    return { made_at: Date.now(), accounts, matches, ...more };
  } finally {
    server.kill();
    await once(server, "exit");
  }
}

function dump() {
  const sql = run("pg_dump", "--inserts", "--no-owner", "--no-privileges", TEST_POSTGRES_URL);
  // Plain SQL, without psql's own commands, and without the settings that differ between releases of Postgres.
  writeFileSync(`${folder}/postgres.sql`, sql.replace(/^(--.*|\\.*|SET .*;|)\n/gm, ""));
}

mkdirSync(dirname(folder), { recursive: true });
mkdirSync(folder);
const scratch = mkdtempSync(`${tmpdir()}/fixtures-`);
const sqlite = `sqlite://${scratch}/igroteka.db`;
save("sqlite.json", await fill(sqlite, () => run(IGROTEKA, "backup", `${folder}/sqlite.db`, `--database=${sqlite}`)));
rmSync(scratch, { recursive: true });
save("postgres.json", await fill(TEST_POSTGRES_URL, dump));
