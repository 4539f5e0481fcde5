// Times start-up and the lists with a thousand finished matches in a SQLite database, and with a million.
const { execFileSync } = require("node:child_process");
const { DatabaseSync } = require("node:sqlite");
const { scratch } = require("./machine.js");
const { median, start } = require("./server.js");

/** Adds finished, rated matches among a tenth as many players. The first player is in every tenth match. */
function fill(file, matches) {
  const players = matches / 10;
  const upTo = (last) => `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${last})`;
  const db = new DatabaseSync(file);
  db.exec(`PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; BEGIN;
    ${upTo(players)} INSERT INTO players (key, id, name, kind, folded_name, password_hash, created_at)
      SELECT i, randomblob(16), 'p' || i, 'account', 'p' || i, '', 0 FROM n;
    INSERT INTO ratings (player_key, game, rating, deviation, volatility, matches, updated_at, wins)
      SELECT key, 'chess', 1000 + abs(random() % 1000), 80, 0.06, 20, 0, 20 FROM players;
    ${upTo(matches)} INSERT INTO matches (key, id, game, revision, options, visibility, rated, server_seed, insecure,
        created_at, seats, status, seq, bot_turn, result, ended_at, updated_at)
      SELECT i, randomblob(16), 'chess', 1, '{"fen":""}', 'public', TRUE, randomblob(32), FALSE,
        i, 2, 'finished', 1, FALSE, '{"winners":[1],"reason":"resignation"}', i, i FROM n;
    INSERT INTO seats (match_key, seat, player_key, reserved, entropy, live)
      SELECT key, seat, iif(seat = 0 AND key % 10 = 0, 1, 2 + (key + seat) % ${players - 1}), FALSE, '', FALSE
      FROM matches CROSS JOIN (SELECT 0 AS seat UNION SELECT 1);
    INSERT INTO entries (match_key, seq, seat, action, at) SELECT key, 1, 0, 'resign', key FROM matches;
    COMMIT;`);
  const { id } = db.prepare("SELECT hex(id) AS id FROM players WHERE key = 1").get();
  db.close();
  return id;
}

async function measure(matches) {
  const file = `${scratch}/${matches}.db`;
  await (await start(file)).stop();
  const player = fill(file, matches);
  // Otherwise the server's first commit would wait for all that the filling wrote.
  execFileSync("sync");
  const starts = [];
  for (let round = 0; round < 9; round++) {
    const server = await start(file);
    starts.push(server.took);
    await server.stop();
  }
  const figures = { matches, start_ms: median(starts) };
  const server = await start(file);
  for (const [name, path] of Object.entries({
    lobby_ms: "matches?status=waiting",
    finished_ms: "matches?status=finished",
    history_ms: `players/${player}/matches`,
    leaderboard_ms: "games/chess/leaderboard",
  })) {
    const times = [];
    for (let round = 0; round < 301; round++) {
      const began = performance.now();
      const { items } = await (await fetch(`${server.base}api/${path}`)).json();
      times.push(performance.now() - began);
      if (items.length !== (name === "lobby_ms" ? 0 : 20)) throw new Error(`${path} gave ${items.length} items`);
    }
    figures[name] = median(times);
  }
  await server.stop();
  console.log(JSON.stringify(figures));
}

setTimeout(() => {
  throw new Error("no result in 10 minutes");
}, 600_000).unref();
measure(1000).then(() => measure(1_000_000));
