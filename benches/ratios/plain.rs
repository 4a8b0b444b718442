//! Times dicesim beside the plain loops of `benches/plain`. Those are built
//! with link-time optimisation and one unit of code, to run at their best.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::timing::{
    SCRATCH, best, dicesim, heading, millions, output, race_row, seconds_each,
};

/// The manifest of the loops, but for where their code is.
const MANIFEST: &str = r#"
[workspace]
[package]
name = "plain"
edition = "2024"
[dependencies]
rand = { version = "0.10", default-features = false, features = ["std_rng"] }
[profile.release]
lto = true
codegen-units = 1
[[bin]]
name = "plain"
"#;

/// The three main commands: the arguments up to the count, the count, the JSON
/// pointer to what was done, and the plain loop.
const MAIN_JOBS: [(&str, u64, &str, &str); 3] = [
    ("roll --rounds", 2_000_000_000, "/rounds", "two_dice"),
    ("craps --games", 320_000_000, "/games", "craps"),
    ("monopoly --laps", 48_000_000, "/rolls", "monopoly"),
];

/// Each instruction set, and what the counts are divided by for it.
const SETS: [(&str, u64); 6] = [
    ("avx512", 1),
    ("avx2", 1),
    ("neon", 2),
    ("sse4.2", 2),
    ("sse2", 8),
    ("portable", 8),
];

const ATTACK: &str =
    "'let a = d20; if a = 20 then 4d6+3 else if a+5 >= 15 then 2d6+3 else 0'";

/// Each row's name, what is rolled, the rounds, and the plain loop.
const EXPRESSIONS: [(&str, &str, &str, &str); 9] = [
    ("`4d6kh3`", "4d6kh3", "150M", "four_keep_three"),
    ("`8d6`", "8d6", "80M", "eight_dice"),
    ("`2d6ro1`", "2d6ro1", "150M", "rerolled"),
    ("`3d6!`", "3d6!", "100M", "exploding"),
    ("`10d10cs>=8`", "10d10cs>=8", "60M", "successes"),
    ("An attack, with `let` and `if`", ATTACK, "150M", "attack"),
    ("Craps as a program", "--file dice/programs/craps.dice", "150M", "craps"),
    ("A battle of Risk", "--file dice/programs/risk.dice", "5M", "risk"),
    ("A turn of Pig", "--file dice/programs/best_pig.dice", "150M", "pig"),
];

/// Prints a row for each instruction set that the CPU has, one for two
/// threads, and one for the plain loops.
pub fn instruction_sets() -> Result<()> {
    let mut rows = Vec::new();
    for (set, divisor) in SETS {
        if output(dicesim("roll")?.env("DICESIM_SIMD", set)).is_ok() {
            rows.push((set, divisor, 1));
        }
    }
    rows.insert(0, (rows[0].0, 1, 2));
    let mut columns = Vec::new();
    for (command, count, pointer, job) in MAIN_JOBS {
        columns.push(best(|| {
            let own = rows.iter().map(|&(set, divisor, threads)| {
                let count = count * threads / divisor;
                let line = format!("{command} {count} --threads {threads}");
                seconds_each(dicesim(&line)?.env("DICESIM_SIMD", set), pointer)
            });
            own.chain([plain(job)]).collect()
        })?);
    }
    heading(&[
        "Millions a second",
        "Rolls of 2d6",
        "Craps games",
        "Monopoly rolls",
    ]);
    let names = rows.iter().map(|&(set, _, threads)| match threads {
        1 => format!("`{set}`"),
        _ => format!("`{set}`, two threads"),
    });
    for (row, name) in names.chain(["A plain loop".into()]).enumerate() {
        let cells = columns.iter().map(|column| millions(column[row]));
        println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
    }
    Ok(())
}

/// Prints a row for each expression, rolled on one thread.
pub fn expressions() -> Result<()> {
    heading(&["Million rounds a second", "dicesim", "A plain loop", "Ratio"]);
    for (name, roll, rounds, job) in EXPRESSIONS {
        let line = format!("roll {roll} --rounds {rounds} --threads 1");
        let own = || seconds_each(&mut dicesim(&line)?, "/rounds");
        race_row(name, &best(|| Ok(vec![own()?, plain(job)?]))?, millions);
    }
    Ok(())
}

/// The seconds that a plain loop takes for each thing that it does.
fn plain(job: &str) -> Result<f64> {
    let folder = Path::new(SCRATCH).join("plain");
    let code = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/plain/main.rs");
    std::fs::create_dir_all(&folder)?;
    let manifest = format!("{MANIFEST}path = {code:?}\n");
    std::fs::write(folder.join("Cargo.toml"), manifest)?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(&folder).env("CARGO_TARGET_DIR", folder.join("target"));
    let rate = output(cargo.args(["run", "--release", "--quiet", job]))?;
    Ok(rate.trim().parse::<f64>()?.recip())
}
