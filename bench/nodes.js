// Three nodes on a new database, with NATS and nginx. All of them stop when the script ends.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { json } = require("node:stream/consumers");
const { scratch, freePort, listening } = require("./machine.js");

const children = new Set();

function run(program, args, stdout = "ignore") {
  const child = spawn(program, args, { stdio: ["ignore", stdout, "ignore"] });
  children.add(child.on("exit", () => children.delete(child)));
  return child;
}

async function serve(program, args, wantedPort) {
  const port = wantedPort ?? (await freePort());
  const child = run(program, args(port));
  await listening(port);
  return { child, pid: child.pid, port };
}

/** nginx as `deploy/balancer.conf` has it, or without its routing by match. */
function balance(nodes, isRouted) {
  return serve("nginx", (port) => {
    const site = fs
      .readFileSync(`${__dirname}/../deploy/balancer.conf`, "utf8")
      .replace(/node(\d):8080/g, (_, number) => `127.0.0.1:${nodes[number - 1].port}`)
      .replace("listen 8080", `listen 127.0.0.1:${port}`)
      .replace(/^ *hash .*$/m, (line) => (isRouted ? line : ""));
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((it) => `${it}_temp_path ${it};`);
    const config = `daemon off; master_process off; pid pid; events { worker_connections 16000; }
                    http { access_log off; ${folders.join(" ")}\n${site} }`;
    fs.writeFileSync(`${scratch}/nginx.conf`, config);
    return ["-e", "stderr", "-c", "nginx.conf", "-p", scratch];
  });
}

/** `postgres` is the URL of a role that may make databases. */
async function startCluster(binary, postgres, isRouted) {
  const name = `bench_${process.pid}`;
  const database = Object.assign(new URL(postgres), { pathname: name }).href;
  const psql = (url, sql) => execFileSync("psql", ["-qAtc", sql, url], { encoding: "utf8" }).trim();
  psql(postgres, `CREATE DATABASE ${name}`);
  const nats = await serve("nats-server", (port) => ["-a", "127.0.0.1", "-p", port]);
  const flags = ["--database", database, "--nats", `nats://127.0.0.1:${nats.port}`, "--rate-limit", "off"];
  const startNode = (binary, port) => serve(binary, (port) => ["serve", `--listen=127.0.0.1:${port}`, ...flags], port);
  const nodes = [];
  while (nodes.length < 3) nodes.push(await startNode(binary));
  const nginx = await balance(nodes, isRouted);
  const url = `http://127.0.0.1:${nginx.port}/`;
  return {
    database,
    nats,
    nodes,
    nginx,
    url,
    startNode,
    query: (sql) => psql(database, sql),
    /** Runs `igroteka load` through the balancer, and gives its report. */
    load: (binary, flags) => json(run(binary, ["load", url, ...flags, "--timed", "--json"], "pipe").stdout),
    async stop() {
      for (const child of [...children].reverse()) if (child.kill("SIGKILL")) await once(child, "exit");
      psql(postgres, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});
process.on("SIGTERM", () => process.exit(1));
setTimeout(() => {
  throw new Error("no result in 30 minutes");
}, 1_800_000).unref();

module.exports = { run, startCluster };
