//! Times a first build and a first test, beside those of release 0.1.0.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::peers::output;
use crate::row::{self, Floor};

/// The commit of the release.
const RELEASE: &str = "7a9ee58";
/// Each command of cargo, and the share of the release's time that it may take.
const COMMANDS: [(&str, f64); 2] = [("build --release", 0.85), ("test", 0.6)];
const SECONDS_PER_MINUTE: f64 = 60.0;

/// Prints a row for each command. This needs the project's git history.
pub fn rows() -> Result<()> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let release = tempfile::tempdir()?;
    let unpack = format!("git archive {RELEASE} | tar -x -C \"$0\"");
    output(shell(project, &unpack).arg(release.path()))
        .context("cannot unpack the release")?;
    for (command, most) in COMMANDS {
        let theirs = first_time(release.path(), command)?;
        let own = first_time(project, command)?;
        row::beside(
            &format!("A first `cargo {command}`"),
            &format!("{own:.0} s"),
            &format!("release 0.1.0, {theirs:.0} s"),
            own / theirs,
            Some(Floor::AtMost(most)),
        );
    }
    Ok(())
}

/// A script, to be run in a `folder`.
fn shell(folder: &Path, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.current_dir(folder).args(["-ec", script]);
    shell
}

/// The seconds of CPU that a `command` of cargo takes with nothing built.
fn first_time(project: &Path, command: &str) -> Result<f64> {
    let target = tempfile::tempdir()?;
    let script = format!("\"$CARGO\" {command} --locked >&2; times");
    let mut cargo = shell(project, &script);
    cargo.env("CARGO", env!("CARGO")).env("CARGO_TARGET_DIR", target.path());
    output(&mut cargo)?.split_whitespace().map(seconds).sum()
}

/// Reads one of the shell's times, such as `3m12.5s`.
fn seconds(time: &str) -> Result<f64> {
    let (minutes, seconds) = time.split_once('m').context("not a time")?;
    let minutes: f64 = minutes.parse()?;
    let seconds: f64 = seconds.trim_end_matches('s').parse()?;
    Ok(minutes * SECONDS_PER_MINUTE + seconds)
}
