//! Runs icepool and crapssim, in a Python environment of their own.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The folder of this benchmark.
const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/ratios");

/// The Python that has both installed.
pub struct Peers(PathBuf);

impl Peers {
    /// Installs them from PyPI, unless they are there from an earlier run.
    pub fn install() -> Result<Self> {
        let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
        let python = home.join(if cfg!(windows) {
            "Scripts/python"
        } else {
            "bin/python"
        });
        if !home.exists() {
            output(Command::new("python3").args(["-m", "venv"]).arg(&home))?;
        }
        let list = format!("{HERE}/requirements.txt");
        let install = ["-m", "pip", "install", "-r", &list];
        output(Command::new(&python).args(install))
            .context("cannot install icepool and crapssim")?;
        Ok(Self(python))
    }

    /// The figure that peers.py prints for a job.
    pub fn figure(&self, job: &str) -> Result<f64> {
        let script = format!("{HERE}/peers.py");
        Ok(output(Command::new(&self.0).args([&script, job]))?
            .trim()
            .parse()?)
    }
}

/// What a command prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{complaint}");
    Ok(String::from_utf8(output.stdout)?)
}
