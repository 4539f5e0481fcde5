//! `igroteka serve`, as a process of its own.

use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, Mutex};

use rustix::process::Pid;
use tempfile::NamedTempFile;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};

use super::command::{command, command_with_files};
use super::{Client, Database, PASSWORD, PATIENCE, json, patiently};

/// Where a server listens. Its clients share it, and so find the server again after a restart.
#[derive(Clone, Default)]
pub struct Address(Arc<Mutex<String>>);

impl Address {
    /// `127.0.0.1:PORT`.
    pub fn get(&self) -> String {
        self.0.lock().unwrap().clone()
    }

    pub fn set(&self, address: &str) {
        *self.0.lock().unwrap() = address.into();
    }
}

/// A server on a free port. It is killed when dropped, and a failing test prints its log.
pub struct Server {
    pub address: Address,
    /// Variables to set from its next start on.
    pub environment: Vec<(&'static str, String)>,
    /// Its limit on open files, likewise.
    pub open_files: Option<u32>,
    process: Option<Child>,
    output: Option<BufReader<ChildStdout>>,
    flags: Vec<String>,
    log: NamedTempFile,
    database: Database,
}

impl Server {
    pub async fn start(database: &Database) -> Self {
        Self::start_with(database, &[]).await
    }

    /// For what does not depend on the database.
    pub async fn on_sqlite() -> Self {
        Self::start(&Database::sqlite()).await
    }

    /// With more flags. Quotas are lifted unless `--rate-limit` is among them.
    pub async fn start_with(database: &Database, flags: &[&str]) -> Self {
        let mut server = Self::unstarted(database, flags);
        server.start_again().await;
        server
    }

    pub fn unstarted(database: &Database, flags: &[&str]) -> Self {
        let quotas: &[&str] = if flags.contains(&"--rate-limit") { &[] } else { &["--rate-limit", "off"] };
        Self {
            address: Address::default(),
            environment: Vec::new(),
            open_files: None,
            process: None,
            output: None,
            flags: flags.iter().chain(quotas).map(ToString::to_string).collect(),
            log: tempfile::Builder::new().append(true).tempfile().unwrap(),
            database: database.clone(),
        }
    }

    /// Starts it after `kill` or `stop`, with the same database and flags, on another port.
    pub async fn start_again(&mut self) {
        assert!(self.process.is_none(), "the server is still running");
        let mut serve = self.open_files.map_or_else(command, command_with_files);
        serve.args(["serve", "--listen", "127.0.0.1:0", "--database", &self.database.url]).args(&self.flags);
        serve.envs(self.environment.iter().cloned());
        serve.stdout(Stdio::piped()).stderr(self.log.as_file().try_clone().unwrap());
        let process = self.process.insert(serve.spawn().unwrap());
        self.output = process.stdout.take().map(BufReader::new);
        let line = self.next_line("the server to start").await;
        let address = line.strip_prefix("igroteka is serving at http://").and_then(|rest| rest.strip_suffix("/\n"));
        self.address.set(address.unwrap_or_else(|| panic!("the server began with {line:?}")));
    }

    async fn next_line(&mut self, what: &str) -> String {
        let mut line = String::new();
        patiently(what, self.output.as_mut().unwrap().read_line(&mut line)).await.unwrap();
        line
    }

    /// The code in the link that a private server with no admin prints.
    pub async fn claim_code(&mut self) -> String {
        self.next_line("the first admin's link").await.split_once("/#/join/").unwrap().1.trim().into()
    }

    pub fn pid(&self) -> Pid {
        let id = self.process.as_ref().and_then(Child::id).expect("the server is not running");
        Pid::from_raw(id as i32).unwrap()
    }

    /// Sends a signal by its name, such as `STOP`.
    pub async fn signal(&self, name: &str) {
        let id = self.pid().as_raw_nonzero();
        assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {id}")]).status().await.unwrap().success());
    }

    /// SIGKILL.
    pub async fn kill(&mut self) {
        self.process.take().expect("the server is not running").kill().await.unwrap();
    }

    /// SIGTERM, which must end it cleanly.
    pub async fn stop(&mut self) {
        self.signal("TERM").await;
        let status: ExitStatus = patiently("the server to stop", self.process.take().unwrap().wait()).await.unwrap();
        assert!(status.success(), "the server stopped with {status}");
    }

    /// A clean stop and a new start.
    pub async fn restart(&mut self) {
        self.stop().await;
        self.start_again().await;
    }

    /// All that it has logged, over all its starts.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.log.path()).unwrap_or_default()).into()
    }

    /// The same, for a test that expects a panic: the log is emptied.
    pub fn take_log(&self) -> String {
        let log = self.log();
        self.log.as_file().set_len(0).unwrap();
        log
    }

    /// The page of metrics of a server with `--metrics-listen`.
    pub async fn metrics(&self) -> String {
        let log = self.log();
        let url = log.split_whitespace().rfind(|word| word.ends_with("/metrics")).expect("the log names the address");
        let scraper = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        scraper.get(url).send().await.unwrap().text().await.unwrap()
    }

    /// The sum of the metrics whose lines have all these parts.
    pub async fn count(&self, parts: &[&str]) -> u64 {
        let page = self.metrics().await;
        let lines = page.lines().filter(|line| !line.starts_with('#') && parts.iter().all(|part| line.contains(part)));
        lines.map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum()
    }

    /// A line of Linux's account of its memory, such as `VmHWM`, in KiB.
    pub fn memory(&self, line: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.pid().as_raw_nonzero())).unwrap();
        status.split(&format!("{line}:")).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// A client with no token.
    pub fn anyone(&self) -> Client {
        Client::new(self.address.clone())
    }

    pub async fn guest(&self, name: &str) -> Client {
        let anyone = self.anyone();
        anyone.with_session(&anyone.post("/api/guests", json!({ "name": name })).await.ok())
    }

    /// A new account, whose password is [`PASSWORD`].
    pub async fn account(&self, name: &str) -> Client {
        let anyone = self.anyone();
        anyone.with_session(&anyone.post("/api/accounts", json!({ "name": name, "password": PASSWORD })).await.ok())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let log = self.log();
        if std::thread::panicking() {
            eprintln!("---- the log of the server at {} ----\n{log}", self.address.get());
        } else {
            assert!(!log.contains("panicked"), "the server panicked:\n{log}");
        }
    }
}
