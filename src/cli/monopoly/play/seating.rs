//! The options that say who plays, and with how much.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::failure::{Failure, Result, require};
use crate::cli::numbers;
use crate::monopoly::game::MOST_PLAYERS;
use crate::monopoly::limits::AMOUNT;
use crate::monopoly::players::built_in;
use crate::monopoly::{Style, players};
use crate::text::counted;

/// A game needs a rival.
const FEWEST_PLAYERS: usize = 2;

/// Who sits at the table.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct SeatingArgs {
    /// How many experts play, or a list of built-in players and files, such
    /// as expert,trader,mine.toml
    #[arg(long, value_name = "N|LIST", default_value = "4")]
    #[arg(value_delimiter = ',', value_parser = entry)]
    players: Vec<PathBuf>,
    /// Everyone's starting cash; repeat it to give each seat's [default: the
    /// rule set's]
    #[arg(long, value_name = "D", value_parser = cash)]
    pub cash: Vec<i64>,
}

impl SeatingArgs {
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.players.iter().map(PathBuf::as_path)
    }

    pub fn styles(&self) -> Result<Vec<Style>> {
        if let [only] = &self.players[..]
            && let Ok(count) = only.to_string_lossy().parse()
        {
            let usual = players::load(Path::new(built_in::USUAL))?;
            return Ok(vec![usual; seats(count)?]);
        }
        let styles = self.inputs().map(players::load);
        let mut styles: Vec<_> = styles.collect::<Result<_, _>>()?;
        tell_apart(&mut styles);
        Ok(styles)
    }
}

pub(super) fn seats(count: i64) -> Result<usize> {
    let fits = |count: &usize| (FEWEST_PLAYERS..=MOST_PLAYERS).contains(count);
    usize::try_from(count).ok().filter(fits).ok_or_else(|| {
        Failure::refusal(format!(
            "a game has {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not \
             {count}. Give --players a number, or a list such as \
             expert,trader."
        ))
    })
}

/// Each seat's cash, from one amount for all or one for each.
pub(super) fn cash_by_seat(given: &[i64], seats: usize) -> Result<Vec<i64>> {
    if let &[each] = given {
        return Ok(vec![each; seats]);
    }
    require(
        given.len() == seats,
        format!(
            "--cash is given {} for {seats} players. Give it once, or once \
             for each seat.",
            counted(given.len() as u64, "time")
        ),
    )?;
    Ok(given.to_vec())
}

fn entry(text: &str) -> Result<PathBuf, &'static str> {
    match text.trim() {
        "" => Err("put a player's name or file on each side of a comma"),
        name => Ok(name.into()),
    }
}

/// Starting cash, with or without its sign.
fn cash(text: &str) -> Result<i64, String> {
    let amount = text.trim().trim_start_matches(['$', '£']);
    numbers::within(0..=AMOUNT as u64)(amount).map(|amount| amount as i64)
}

/// Adds its file to the name of a player who shares that name with another
/// kind, as an edited copy often does.
fn tell_apart(styles: &mut [Style]) {
    let all = styles.to_vec();
    for style in styles.iter_mut().filter(|style| style.source != style.name) {
        let is_namesake = |other: &Style| {
            other.name == style.name && other.source != style.source
        };
        if all.iter().any(is_namesake) {
            style.name = format!("{} ({})", style.name, style.source);
        }
    }
}
