// Plays the same chess games on each named server, and prints a line of JSON with each one's medians. See README.md.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { parseArgs } = require("node:util");
const { Chess } = require("chess.js");
const servers = require("./clients.js");
const {
  BUILT,
  scratch,
  compare,
  cpuSeconds,
  freePort,
  listening,
  memory,
  postgresSeconds,
  postgresUsed,
} = require("./machine.js");

const defaults = {
  matches: "300",
  plies: "60",
  spectators: "1",
  rate: "",
  runs: "3",
  igroteka: BUILT,
  release: "",
  postgres: "",
  "release-postgres": "",
};
const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]),
  ),
});
const [matches, plies, spectators] = [+options.matches, +options.plies, +options.spectators];
const rate = +options.rate;

/** A fixed game of plain moves and captures that is still going after `plies`. */
function script(seed) {
  const chess = new Chess();
  return Array.from({ length: plies }, (_, ply) => {
    const moves = chess.moves({ verbose: true }).filter((m) => /^[nbc]$/.test(m.flags) && !/[+#]/.test(m.san));
    return chess.move(moves[(seed * 7919 + ply * ply * 31 + ply) % moves.length]).lan;
  });
}

/**
 * Opens a table. Its `play` sends each move once every client has heard the last, and no sooner than
 * `due(ply)`, if that is given.
 */
async function table(server, port, moves, clientCount, tally) {
  let [seq, waiting, next] = [0, new Set(), () => {}];
  const heard = (client, heardSeq, bytes) => {
    if (heardSeq !== seq || !waiting.delete(client)) return;
    tally.bytes += bytes;
    if (!waiting.size) next();
  };
  const clients = await server.open(port, clientCount, heard, rate > 0);
  const play = async (due) => {
    for (const uci of moves) {
      if (due) await sleep(Math.max(0, due(seq) - performance.now()));
      const sent = performance.now();
      waiting = new Set(clients.keys());
      clients[seq % 2].act(seq++, uci);
      await new Promise((resolve) => (next = resolve));
      tally.waits.push(performance.now() - sent);
    }
  };
  return { play, clients };
}

async function round(server, port, pid, scripts, count, clientCount, onPostgres) {
  const tally = { bytes: 0, waits: [] };
  const tables = [];
  for (let i = 0; i < count; i++)
    tables.push(await table(server, port, scripts[i % scripts.length], clientCount, tally));
  const [postgres, cpu, start] = [postgresSeconds(), cpuSeconds(pid), performance.now()];
  const due = (nth) => rate && ((ply) => start + (1000 * (ply * count + nth)) / rate);
  await Promise.all(tables.map((t, nth) => t.play(due(nth))));
  const [used, took] = [cpuSeconds(pid) - cpu, performance.now() - start];
  const usedByPostgres = postgresUsed(postgres, postgresSeconds());
  const waits = tally.waits.sort((a, b) => a - b);
  const figures = {
    moves_per_cpu_second: Math.round(waits.length / used),
    ...(onPostgres && { with_postgres: Math.round(waits.length / (used + usedByPostgres)) }),
    us_per_delivery: +((1e6 * used) / waits.length / clientCount).toFixed(1),
    moves_per_second: Math.round((1000 * waits.length) / took),
    p50_ms: +waits[waits.length >> 1].toFixed(1),
    p99_ms: +waits[Math.floor(waits.length * 0.99)].toFixed(1),
    bytes_per_delivery: Math.round(tally.bytes / waits.length / clientCount),
    resident_mib: memory(pid, "VmRSS"),
  };
  for (const client of tables.flatMap((t) => t.clients)) client.close();
  return figures;
}

/** Starts a server, warms it up, and measures one round. */
async function measure(name, scripts) {
  const [kind, variant] = name.split("-");
  const onPostgres = variant === "postgres";
  const postgres = kind === "release" ? "release-postgres" : "postgres";
  const database = onPostgres ? options[postgres] : `sqlite://${fs.mkdtempSync(`${scratch}/`)}/bench.db`;
  if (!servers[kind]) throw new Error(`no server is called ${name}`);
  if (!database) throw new Error(`${name} needs --${postgres} URL`);
  if (kind === "release" && !options.release) throw new Error(`${name} needs --release PATH`);
  const port = await freePort();
  const [program, ...args] = servers[kind].command(String(port), { ...options, database });
  const env = { ...process.env, NODE_ENV: "production", RULES: variant === "bare" ? "none" : "chess" };
  const child = spawn(program, args, { env, stdio: "ignore" });
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  await listening(port);
  await round(servers[kind], port, child.pid, scripts, Math.min(matches, 50), 2 + Math.min(spectators, 10));
  const figures = await round(servers[kind], port, child.pid, scripts, matches, 2 + spectators, onPostgres);
  await sleep(200);
  kill();
  process.off("exit", kill);
  return figures;
}

process.on("SIGTERM", () => process.exit(1));
setTimeout(() => {
  throw new Error("no result in 30 minutes");
}, 1_800_000);
const scripts = [1, 2, 3, 4].map(script);
compare(names, +options.runs, (name) => measure(name, scripts)).then(() => process.exit(0));
