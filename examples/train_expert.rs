//! Trains the Monopoly expert from a seed, replaces its built-in weights, and
//! prints how it then fares. The next build plays by them.
//!
//!     cargo run --release --example train_expert -- 1

use std::error::Error;
use std::{env, fs};

use dicesim::monopoly::{TRAINING_ROUNDS, train_expert};

/// Where the weights are kept.
const FOLDER: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/src/monopoly/game/expert");
/// Each file of weights, and whether it is for timed games.
const FILES: [(&str, bool); 2] =
    [("weights.txt", false), ("timed_weights.txt", true)];
/// The games at each table that is reported.
const TRIALS: u64 = 20_000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut numbers = env::args().skip(1).map(|word| word.parse::<u64>());
    let seed = numbers.next().ok_or("give a seed, such as 1")??;
    let rounds = numbers.next().transpose()?.unwrap_or(TRAINING_ROUNDS);
    for (file, is_timed) in FILES {
        let progress = |done| eprint!("\rRound {done} of {rounds}");
        let trained = train_expert(seed, is_timed, rounds, TRIALS, progress)?;
        fs::write(format!("{FOLDER}/{file}"), trained.weights)?;
        eprintln!("\nWrote {FOLDER}/{file}");
        for (table, share) in trained.standings {
            println!("{:5.1}%  {table}", share * 100.0);
        }
    }
    Ok(())
}
