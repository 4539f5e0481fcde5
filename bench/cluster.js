// Puts `igroteka load` on three nodes, with Postgres, NATS and nginx, and prints what a move costs them. See README.md.
const fs = require("node:fs");
const readline = require("node:readline");
const { parseArgs } = require("node:util");
const { BUILT, scratch, compare, cpuSeconds, memory, postgresSeconds, postgresUsed } = require("./machine.js");
const { run, startCluster } = require("./nodes.js");

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    matches: { type: "string", default: "2000" },
    rate: { type: "string", default: "1000" },
    duration: { type: "string", default: "30s" },
    runs: { type: "string", default: "3" },
    igroteka: { type: "string", default: BUILT },
    release: { type: "string" },
    postgres: { type: "string" },
  },
});
/** The first moves of a load meet cold caches, and its last moments are shared with its end. */
const MARGIN_MS = 2000;

/** Notes the time, the WAL's length and everyone's CPU, twice a second. */
function sample(database, parts) {
  const script = "SELECT pg_current_wal_insert_lsn() - '0/0', pg_database_size(current_database()) \\watch 0.5";
  fs.writeFileSync(`${scratch}/watch.sql`, script);
  const samples = [];
  const { stdout } = run("psql", ["-At", "-f", `${scratch}/watch.sql`, database], "pipe");
  readline.createInterface(stdout).on("line", (line) => {
    const [wal, disk] = line.split("|").map(Number);
    if (!disk) return;
    const cpu = parts.map((part) => part.reduce((sum, { pid }) => sum + cpuSeconds(pid), 0));
    samples.push({ at: Date.now(), wal, disk, cpu, postgres: postgresSeconds() });
  });
  return samples;
}

/** The microseconds of CPU that each part has used between two samples, for each of so many things. */
function cost(from, to, count) {
  const seconds = [...to.cpu.map((now, part) => now - from.cpu[part]), postgresUsed(from.postgres, to.postgres)];
  const [nodes, nats, nginx, postgres] = seconds.map((used) => Math.round((1e6 * used) / count));
  return { all: nodes + nats + nginx + postgres, nodes, postgres, nats, nginx };
}

async function measure(name) {
  const binary = { igroteka: options.igroteka, "igroteka-unrouted": options.igroteka, release: options.release }[name];
  if (!binary || !options.postgres) throw new Error(`${name} needs --postgres URL, and a release --release PATH`);
  const { database, nodes, nats, nginx, load, stop } = await startCluster(
    binary,
    options.postgres,
    name === "igroteka",
  );
  const samples = sample(database, [nodes, [nats], [nginx]]);
  const { matches, rate, duration } = options;
  const report = await load(options.igroteka, ["--matches", matches, "--rate", rate, "--duration", duration]);
  if (report.moves < report.moves_due || Object.keys(report.errors).length) throw new Error(JSON.stringify(report));

  const playing = samples.filter(({ at }) => at > report.started_at + MARGIN_MS && at < report.ended_at - MARGIN_MS);
  const [from, to] = [playing[0], playing.at(-1)];
  const moves = (rate * (to.at - from.at)) / 1000;
  const named = (prefix, costs) => Object.entries(costs).map(([part, used]) => [`${prefix}_${part}_us`, used]);
  const setUp = samples.findLast(({ at }) => at < report.started_at);
  const figures = {
    ...Object.fromEntries([
      ...named("move", cost(from, to, moves)),
      ...named("match", cost(samples[0], setUp, matches)),
    ]),
    wal_bytes: Math.round((to.wal - from.wal) / moves),
    disk_bytes: Math.round((to.disk - from.disk) / moves),
    p50_ms: report.players.p50_ms,
    p99_ms: report.players.p99_ms,
    peak_mib: nodes.reduce((sum, { pid }) => sum + memory(pid, "VmHWM"), 0),
  };
  await stop();
  return figures;
}

compare(names, +options.runs, measure);
