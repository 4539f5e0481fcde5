//! The `igroteka` command.

fn main() -> std::process::ExitCode {
    igroteka::run()
}
