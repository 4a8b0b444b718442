//! The `dicesim` program.

fn main() -> std::process::ExitCode {
    dicesim::cli::run(std::env::args_os())
}
