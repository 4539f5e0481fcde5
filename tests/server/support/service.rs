//! A NATS or PostgreSQL server of one test's own, which that test may therefore stop.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;
use tokio::net::TcpStream;

use super::eventually;

const NOBODY: u32 = 65534;

pub struct Service {
    pub url: String,
    port: u16,
    command: Command,
    process: Option<Child>,
    /// The quickest way to end it that leaves nothing behind.
    crash: Signal,
    _folder: Option<TempDir>,
}

impl Service {
    pub async fn nats() -> Self {
        let (port, mut command) = (free_port(), Command::new("nats-server"));
        command.args(["--addr", "127.0.0.1", "--port", &port.to_string()]);
        let url = format!("nats://127.0.0.1:{port}");
        let mut nats = Self { url, port, command, process: None, crash: Signal::KILL, _folder: None };
        nats.start_again().await;
        nats
    }

    pub async fn postgres() -> Self {
        let (port, folder, password) = (free_port(), TempDir::new().unwrap(), uuid::Uuid::new_v4().to_string());
        std::fs::write(folder.path().join("password"), &password).unwrap();
        let mut initdb = postgres_program("initdb", folder.path());
        initdb.args("-D data -U igroteka --pwfile password -A password -E UTF8 --no-locale --no-sync".split(' '));
        let made = tokio::process::Command::from(initdb).output().await.expect("initdb is not on the PATH");
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        let mut command = postgres_program("postgres", folder.path());
        command.args(["-D", "data", "-F", "-h", "127.0.0.1", "-k", "", "-p", &port.to_string()]);
        let url = format!("postgres://igroteka:{password}@127.0.0.1:{port}/postgres");
        let mut postgres = Self { url, port, command, process: None, crash: Signal::QUIT, _folder: Some(folder) };
        postgres.start_again().await;
        postgres
    }

    /// Ends it with no goodbye. PostgreSQL must then recover from its log.
    pub async fn crash(&mut self) {
        let process = self.process.as_mut().unwrap();
        kill_process(Pid::from_child(process), self.crash).unwrap();
        eventually("the service to end", async || process.try_wait().unwrap()).await;
        self.process = None;
    }

    /// Starts it on the same port, and waits until it answers.
    pub async fn start_again(&mut self) {
        let process = self.command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        self.process = Some(process.unwrap_or_else(|error| panic!("{:?}: {error}; see scripts/test", self.command)));
        let answers = async || match self.url.starts_with("postgres") {
            true => PgConnection::connect(&self.url).await.ok()?.close().await.ok(),
            false => TcpStream::connect(("127.0.0.1", self.port)).await.ok().map(drop),
        };
        eventually("the service to start", answers).await;
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            let _ = kill_process(Pid::from_child(process), self.crash);
            let _ = process.wait();
        }
    }
}

/// PostgreSQL refuses to run as root.
fn postgres_program(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(name);
    command.current_dir(folder);
    if geteuid().is_root() {
        std::os::unix::fs::chown(folder, Some(NOBODY), Some(NOBODY)).unwrap();
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

/// A port below those that the kernel hands out, so that it is still free after a restart.
fn free_port() -> u16 {
    let ports = std::iter::repeat_with(|| 10_000 + (uuid::Uuid::new_v4().as_u128() % 10_000) as u16);
    ports.take(100).find(|&port| std::net::TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}
