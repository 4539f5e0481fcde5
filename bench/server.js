// Starts igroteka on a SQLite file. It stops when the script ends.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { BUILT, cpuSeconds, memory } = require("./machine.js");

const igroteka = process.argv[2] ?? BUILT;

const median = (times) => +times.sort((a, b) => a - b)[times.length >> 1].toFixed(2);

async function start(file, { quotas = "off", port = 0, files = "hard" } = {}) {
  const began = performance.now();
  const flags = [
    "--listen",
    `127.0.0.1:${port}`,
    "--database",
    `sqlite://${file}`,
    "--rate-limit",
    quotas,
    "--metrics-listen=127.0.0.1:0",
  ];
  const command = ["-c", `ulimit -n ${files} && exec "$0" "$@"`, igroteka, "serve", ...flags];
  const child = spawn("bash", command, { stdio: ["ignore", "pipe", "pipe"] });
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  child.on("exit", () => process.off("exit", kill));
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  const base = /http\S+/.exec(await once(child.stdout, "data"))[0];
  return {
    base,
    took: performance.now() - began,
    log: () => log,
    stop: () => child.kill() && once(child, "exit"),
    memory: (line) => memory(child.pid, line),
    cpuSeconds: () => cpuSeconds(child.pid),
    /** How many times it has taken a connection to the database. */
    async storeTurns() {
      const page = await (await fetch(/http\S+\/metrics/.exec(log)[0])).text();
      return [...page.matchAll(/^igroteka_store_turns.* (\d+)$/gm)].reduce((sum, [, turns]) => sum + +turns, 0);
    },
    async api(method, path, body, token) {
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      const reply = await fetch(`${base}api/${path}`, { method, headers, body: JSON.stringify(body) });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`${method} ${path}: ${text}`);
      return text && JSON.parse(text);
    },
  };
}

module.exports = { median, start };
