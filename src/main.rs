//! The `dicesim` program. It uses the library as any other program would.

mod cli;

fn main() -> std::process::ExitCode {
    #[cfg(unix)]
    cli::guard_drafts();
    cli::run(std::env::args_os())
}
