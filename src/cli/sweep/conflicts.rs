//! Refuses a `--for` that cannot go with the rest of its command line.

use std::ffi::OsStr;

use super::line::{SweepLine, flag};
use super::setting::Sweep;
use crate::cli::failure::{Result, require};
use crate::cli::{limits, numbers};
use crate::text::commas;

/// The options that are about a single run, each with why it cannot be kept.
const ONE_RUN: [(&str, &str); 3] = [
    ("trace", "--trace follows one run, and --for makes many"),
    ("repeat", "--for makes one run at each value"),
    ("chart", "--for draws its figures against the values"),
];
/// Pairs of an option and a setting of which one overrules the other. Pairs
/// that never go together, such as rolls and hours, are left to clap.
const OVERRULING: [(&str, &str); 9] = [
    ("target", "win_goal"),
    ("cash", "start_cash"),
    ("bets", "exact"),
    ("games", "exact"),
    ("hands", "exact"),
    ("laps", "exact"),
    ("rounds", "exact"),
    ("sessions", "exact"),
    ("trials", "exact"),
];
/// The commands' own settings that overrule a number typed for their option.
const LIKE_THEIR_OPTIONS: [&str; 2] = ["players", "unit"];

/// Checks the whole `line`, and returns what `is_own` says of each sweep.
pub(super) fn check(
    line: &SweepLine,
    is_own: &dyn Fn(&Sweep, &[String]) -> Result<bool>,
) -> Result<Vec<bool>> {
    check_line(line)?;
    let options = line.numeric_options();
    let is_own = line.sweeps.iter().map(|sweep| is_own(sweep, &options));
    let is_own: Vec<bool> = is_own.collect::<Result<_>>()?;
    check_settings(line, &is_own)?;
    Ok(is_own)
}

/// Refuses options that are about a single run, and too many values.
fn check_line(line: &SweepLine) -> Result<()> {
    for (key, why) in ONE_RUN {
        require(line.values(key).is_none(), format!("{why}. Drop --{key}."))?;
    }
    let [outer, inner, more @ ..] = &line.sweeps[..] else { return Ok(()) };
    require(
        more.is_empty(),
        "a grid has two sides. Give --for once or twice.",
    )?;
    require(
        outer.key() != inner.key(),
        "both --for vary one setting. List all its values in one.",
    )?;
    let cells = outer.values.len() * inner.values.len();
    require(
        cells <= limits::SWEEP_CELLS,
        format!(
            "a grid of {} values is past the limit of {}. Take larger steps.",
            commas(cells),
            limits::SWEEP_CELLS
        ),
    )
}

/// Refuses two settings of which one overrules the other, if either is varied.
/// `is_own` is `Command::is_own` of each sweep.
fn check_settings(line: &SweepLine, is_own: &[bool]) -> Result<()> {
    let options = line.numeric_options();
    let is_option = |key: &str| options.iter().any(|option| option == key);
    let mut varied = Vec::new();
    for (sweep, &is_own) in line.sweeps.iter().zip(is_own) {
        let key = sweep.key();
        check_untyped(line, &key, is_own)?;
        // A setting that hides an option has only its name in common with it.
        if !(is_own && is_option(&key)) {
            varied.push(key);
        }
    }
    let is_varied = |key: &str| varied.iter().any(|varied| varied == key);
    let given = |key: &str| match flag(key) {
        flag if is_varied(key) => Some(flag.replacen("--", "--for ", 1)),
        flag => line.values(key).map(|_| flag),
    };
    for (option, other) in OVERRULING {
        if let Some((first, second)) = given(option).zip(given(other)) {
            require(
                !is_option(option) || !(is_varied(option) || is_varied(other)),
                format!(
                    "{first} and {second} cannot go together, as one overrules \
                     the other. Drop one of them."
                ),
            )?;
        }
    }
    Ok(())
}

/// Refuses to vary an option that was also typed.
fn check_untyped(line: &SweepLine, key: &str, is_own: bool) -> Result<()> {
    let Some(values) = line.values(key) else { return Ok(()) };
    let is_number =
        |value: &&OsStr| numbers::dollars(&value.to_string_lossy()).is_ok();
    let is_overruled = !is_own
        || LIKE_THEIR_OPTIONS.contains(&key) && values.iter().all(is_number);
    let flag = flag(key);
    require(
        !is_overruled,
        format!("--for overrules the {flag} that was typed. Drop {flag}."),
    )
}
