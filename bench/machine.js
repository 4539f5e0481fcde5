// What the benchmarks share: ports, what Linux says of processes, and taking medians.
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const { setTimeout: sleep } = require("node:timers/promises");

/** This checkout's release build. */
const BUILT = `${__dirname}/../target/release/igroteka`;
/** A folder that goes when the script ends. */
const scratch = fs.mkdtempSync(`${os.tmpdir()}/igroteka-bench-`);
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

const cpuSeconds = (pid) =>
  fs
    .readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(11, 13)
    .reduce((a, b) => +a + +b) / 100;

/** The CPU time so far of each Postgres process on this machine, by its id. */
function postgresSeconds() {
  const seconds = new Map();
  for (const pid of fs.readdirSync("/proc").filter(Number)) {
    try {
      if (fs.readFileSync(`/proc/${pid}/comm`, "utf8") === "postgres\n") seconds.set(pid, cpuSeconds(pid));
    } catch {
      // The process has just ended.
    }
  }
  return seconds;
}

/** What Postgres has used between two of those. */
const postgresUsed = (before, after) => [...after].reduce((sum, [id, now]) => sum + now - (before.get(id) ?? 0), 0);

/** A line of a process's account of its memory, such as `VmRSS` or `VmHWM`, in MiB. */
const memory = (pid, line) =>
  Math.round(fs.readFileSync(`/proc/${pid}/status`, "utf8").split(`${line}:`)[1].match(/\d+/)[0] / 1024);

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function listening(port) {
  for (let tries = 0; tries < 200; tries++, await sleep(50)) {
    const link = net.connect(port, "127.0.0.1");
    if (await once(link, "connect").catch(() => false)) return link.destroy();
  }
  throw new Error("the server did not start");
}

/** Does `make` so many times, twenty at once, which no queue of connections overflows at. */
async function many(count, make) {
  const made = [];
  while (made.length < count) {
    const length = Math.min(20, count - made.length);
    made.push(...(await Promise.all(Array.from({ length }, (_, nth) => make(made.length + nth)))));
  }
  return made;
}

/** Measures each of `names` so many times, and prints the medians. They take turns, so a slow spell falls on all. */
async function compare(names, runs, measure) {
  const results = new Map(names.map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [server, all] of results) {
      all.push(await measure(server));
      console.error(JSON.stringify({ run, server, ...all.at(-1) }));
    }
  }
  for (const [server, all] of results) {
    const median = (key) => [key, all.map((figures) => figures[key]).sort((a, b) => a - b)[all.length >> 1]];
    console.log(JSON.stringify({ server, ...Object.fromEntries(Object.keys(all[0]).map(median)) }));
  }
}

module.exports = {
  BUILT,
  scratch,
  compare,
  cpuSeconds,
  freePort,
  listening,
  many,
  memory,
  postgresSeconds,
  postgresUsed,
};
