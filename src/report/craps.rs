//! The report and the trace of the plain game.

use anyhow::Result;
use serde::Serialize;

use super::csv::Csv;
use super::figures::{Unit, estimates};
use super::{Page, Report};
use crate::craps::Outcome;
use crate::craps::pass_line::simulate::Played;
use crate::craps::pass_line::totals::{Figures, GameTotals};
use crate::text::words::{
    commas, counted, dollars, joined, money, percent, signed_dollars,
};

/// A run of up to this many games is listed.
pub(crate) const LISTED: u64 = 20;
/// The header of a trace.
pub(crate) const TRACE: &str = "game,outcome,rounds,profit,totals";

/// The result of `dicesim craps`.
pub(crate) struct CrapsReport {
    pub tally: Option<GameTotals>,
    pub figures: Figures,
    /// The first games, as `listing` gives them.
    pub games: Vec<String>,
}

/// How a game ended, in a word.
fn outcome(game: &Played) -> &'static str {
    match game.outcome {
        Some(Outcome::Win) => "win",
        Some(Outcome::Lose) => "lose",
        None => "void",
    }
}

/// A game with its rolls: `{10, 9, 7} lose`.
pub(crate) fn listing(game: &Played) -> String {
    format!("{{{}}} {}", joined(game.totals, ", "), outcome(game))
}

/// Writes one game of a trace.
pub(crate) fn trace(csv: &mut Csv, game: &Played) -> Result<()> {
    let (rounds, totals) = (game.totals.len(), joined(game.totals, " "));
    Ok(csv.row(&[
        &game.number,
        &outcome(game),
        &rounds,
        &game.profit,
        &totals,
    ])?)
}

impl CrapsReport {
    /// The answer in a sentence.
    fn answer(&self) -> String {
        let Some(GameTotals { stretch, .. }) = self.tally else {
            let profit = self.figures.profit_per_game.best();
            return format!(
                "You win {} of games of craps, and {} {} a game for each $1 \
                 bet.",
                percent(self.figures.win.best(), 2),
                if profit < 0.0 { "lose" } else { "gain" },
                money(profit.abs(), 4)
            );
        };
        let standing = match stretch.profit {
            0 => "even".to_owned(),
            ..0 => format!("down {}", dollars(-stretch.profit)),
            1.. => format!("up {}", dollars(stretch.profit)),
        };
        format!(
            "After {} of craps at $1 each you are {standing}.",
            counted(stretch.steps, "game")
        )
    }
}

/// The counts of a run in a sentence.
fn account(tally: &GameTotals) -> String {
    let void = match tally.void() {
        0 => String::new(),
        void => format!(" ({} void)", commas(void)),
    };
    format!(
        "You won {} and lost {}{void}; your lowest was {} and your highest {}.",
        commas(tally.wins),
        commas(tally.losses),
        signed_dollars(tally.stretch.lowest),
        signed_dollars(tally.stretch.highest)
    )
}

impl Report for CrapsReport {
    fn text(&self, page: &mut Page) -> Result<()> {
        page.stress(&self.answer());
        self.tally.iter().for_each(|tally| page.say(&account(tally)));
        if self.tally.is_some_and(|tally| tally.games() <= LISTED) {
            page.gap();
            for (game, number) in self.games.iter().zip(1..) {
                page.item(&format!("Game {number:>2}  "), game);
            }
        }
        let Figures { win, profit_per_game, rolls_per_game } = &self.figures;
        let mut table = estimates("", "simulated");
        table.estimate("Chance to win", win, Unit::Percent);
        table.estimate("Profit per game", profit_per_game, Unit::Dollars);
        table.estimate("Rolls per game", rolls_per_game, Unit::Plain);
        page.table(table);
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let Self { tally, figures, .. } = self;
        serde_json::json!({
            "games": tally.map(|tally| tally.games()),
            "wins": tally.map(|tally| tally.wins),
            "losses": tally.map(|tally| tally.losses),
            "void": tally.map(|tally| tally.void()),
            "rolls": tally.map(|tally| tally.rolls),
            "profit": tally.map(|tally| tally.stretch.profit),
            "lowest_profit": tally.map(|tally| tally.stretch.lowest),
            "highest_profit": tally.map(|tally| tally.stretch.highest),
            "win": figures.win,
            "profit_per_game": figures.profit_per_game,
            "rolls_per_game": figures.rolls_per_game,
        })
    }

    fn csv(&self, csv: &mut Csv) -> Result<()> {
        csv.header("measure,*")?;
        csv.row(&[&"win", &self.figures.win])?;
        csv.row(&[&"profit_per_game", &self.figures.profit_per_game])?;
        Ok(csv.row(&[&"rolls_per_game", &self.figures.rolls_per_game])?)
    }
}
