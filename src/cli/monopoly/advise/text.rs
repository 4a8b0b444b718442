//! What to do now, in words: the answer, and then one table.

use std::collections::BTreeSet;

use crate::cli::guess::command_line;
use crate::cli::output::table::Heading::{Figures, Words};
use crate::cli::output::table::TextTable;
use crate::cli::output::{FigureUnit, Page};
use crate::monopoly::advise::{
    Landing, Situation, is_clear_gain, is_clear_loss,
};
use crate::monopoly::{Advice, Choice, ChoiceKind, JailChoice, TradeOffer};
use crate::sim::Estimate;
use crate::text::{
    commas, counted, decimal, joined, listed, percent, printable,
};

const DECIMALS: usize = 1;
const RENT_DECIMALS: usize = 2;
/// The percentage points in a certainty.
const POINTS: f64 = 100.0;

pub(super) struct AdviceText<'a> {
    pub position: &'a Situation<'a>,
    pub advice: &'a Advice,
    /// The position's file, as it was typed.
    pub file: &'a str,
}

/// A share and then its interval in brackets, each as `show` has it. The
/// interval is rounded outward.
fn with_interval(figure: &Estimate, show: impl Fn(f64) -> String) -> String {
    let steps = POINTS * 10_f64.powi(DECIMALS as i32);
    let Some(seen) = figure.simulated.map(&show) else { return String::new() };
    let Some((low, high)) = figure.interval() else { return seen };
    let [low, high] = [(low * steps).floor(), (high * steps).ceil()];
    format!("{seen} ({} to {})", show(low / steps), show(high / steps))
}

pub(super) fn chance(wins: &Estimate) -> String {
    with_interval(wins, |share| percent(share, DECIMALS))
}

/// A difference of chances in points, with its interval.
pub(super) fn points(gain: &Estimate) -> String {
    with_interval(gain, |share| decimal(share * POINTS, DECIMALS))
}

/// How far a choice fell short of the one that won most; nothing for that one.
fn behind(choice: &Choice) -> String {
    let Estimate { simulated, low, high, .. } = choice.versus_best;
    if low == high {
        return String::new();
    }
    let mut behind = choice.versus_best.clone();
    behind.simulated = simulated.map(f64::abs);
    (behind.low, behind.high) = (high.map(|end| -end), low.map(|end| -end));
    points(&behind)
}

impl AdviceText<'_> {
    pub fn write(&self, page: &mut Page) {
        let advice = self.advice;
        let Some(best) = advice.choices.first() else {
            page.heading(&self.on_rent());
            return page.table(self.risks());
        };
        let mut offers = advice.offers.iter();
        let is_idle = best.kind == ChoiceKind::Nothing && best.jail.is_none();
        if is_idle && let Some(offer) = offers.next() {
            let player = &advice.player;
            page.heading(&format!("{player} should {}.", self.offering(offer)));
            page.paragraph(&self.on_gains(offer));
        } else {
            page.heading(&self.on_choosing(best));
            self.write_doubts(page);
        }
        if advice.choices.len() > 1 {
            self.write_choices(page);
            page.paragraph(&self.on_players());
        } else {
            page.table(self.players());
        }
        for offer in offers {
            let (player, offering) = (&advice.player, self.offering(offer));
            page.paragraph(&format!(
                "{player} could also {offering}. {}",
                self.on_gains(offer)
            ));
        }
        if self.position.debt.is_none() {
            self.write_moment(page);
        }
        page.paragraph(&self.on_method());
    }

    pub fn money(&self, amount: i64) -> String {
        self.position.rules().money(commas(amount))
    }

    /// The numbers, from 1, of the other choices that may be the best.
    fn close_choices(&self) -> Vec<usize> {
        let others = (1..).zip(&self.advice.choices).skip(1);
        let close = others.filter(|(_, row)| !is_clear_loss(&row.versus_best));
        close.map(|(number, _)| number).collect()
    }

    /// The headline, which says what to do.
    fn on_choosing(&self, best: &Choice) -> String {
        let is_clear = self.close_choices().is_empty();
        let verb = if is_clear { "should" } else { "may as well" };
        let mut steps = best.dealings.clone();
        match best.jail {
            Some(JailChoice::Stay) => steps.push("stay in Jail".into()),
            Some(JailChoice::Pay) => {
                steps.insert(0, "pay to leave Jail".into())
            }
            Some(JailChoice::Card) => {
                steps.insert(0, "use the card to leave Jail".into());
            }
            None if steps.is_empty() => steps.push(self.idling().into()),
            None => {}
        }
        format!("{} {verb} {}.", self.advice.player, joined(steps, ", and "))
    }

    /// The words for a choice with no dealings.
    fn idling(&self) -> &'static str {
        if self.position.debt.is_some() {
            "pay from the cash in hand"
        } else if !self.position.is_on_turn() {
            "do nothing for now"
        } else if is_clear_gain(&self.advice.free_versus_best) {
            "roll first, and only then build or trade"
        } else {
            "just roll"
        }
    }

    /// Says what may be as good as the first choice, or better.
    fn write_doubts(&self, page: &mut Page) {
        let freedom = &self.advice.free_versus_best;
        if self.position.is_on_turn() && is_clear_gain(freedom) {
            page.paragraph(&format!(
                "Building or trading after the roll, as it suits, gains {} \
                 points over the best plan that is fixed now.",
                points(freedom)
            ));
        }
        let close = self.close_choices();
        if !close.is_empty() {
            page.paragraph(&format!(
                "These games cannot tell that from choice {}.",
                listed(close, "or")
            ));
        }
    }

    /// Adds the table of choices. Names too long for it are listed above it.
    fn write_choices(&self, page: &mut Page) {
        let table = |name: fn(usize, &Choice) -> String| {
            let figures = ["cost", "wins", "points behind"].map(Figures);
            let mut table =
                TextTable::new([Words("Choice")].into_iter().chain(figures));
            for (number, row) in (1..).zip(&self.advice.choices) {
                table.row([
                    name(number, row),
                    self.money(row.cost),
                    chance(&row.wins),
                    behind(row),
                ]);
            }
            table
        };
        let named = table(|number, row| format!("{number}. {}", row.choice));
        if named.fits() {
            return page.table(named);
        }
        page.gap();
        for (number, row) in (1..).zip(&self.advice.choices) {
            page.hanging(&format!("{number}. "), &row.choice);
        }
        page.table(table(|number, _| format!("{number}.")));
    }

    /// An offer, worded to follow "should".
    fn offering(&self, offer: &TradeOffer) -> String {
        let side = |land: &[String], cash: i64| {
            let cash = (cash > 0).then(|| self.money(cash));
            let all = Vec::from_iter(land.iter().cloned().chain(cash));
            if all.is_empty() { "nothing".into() } else { listed(all, "and") }
        };
        format!(
            "offer {} {} for {}",
            offer.with,
            side(&offer.give, offer.cash),
            side(&offer.get, -offer.cash)
        )
    }

    fn on_gains(&self, offer: &TradeOffer) -> String {
        format!(
            "Over never trading in those groups, {} gains {} points, and {} \
             gains {}.",
            self.advice.player,
            points(&offer.gain),
            offer.with,
            points(&offer.their_gain)
        )
    }

    fn on_players(&self) -> String {
        let players = self.advice.players.iter();
        let each =
            players.map(|row| format!("{} {}", row.name, chance(&row.wins)));
        format!(
            "With everyone free to play on, the chances are: {}.",
            listed(each, "and")
        )
    }

    /// Adds the moment that the advice is for, and how to ask about having just
    /// landed where the token stands.
    fn write_moment(&self, page: &mut Page) {
        let Advice { player, turn, .. } = self.advice;
        let rent = if self.position.is_on_turn() {
            self.on_rent()
        } else {
            String::new()
        };
        page.paragraph(
            format!("This is advice for before {turn} rolls. {rent}")
                .trim_end(),
        );
        let asked: &[&str] = match self.position.landing() {
            None => return,
            Some(Landing::ForSale(square)) => {
                &["--buy", self.position.rules().name_of(square)]
            }
            Some(Landing::Rent { owner, amount }) => &[
                "--owe",
                &amount.to_string(),
                "--to",
                &self.position.names[owner],
            ],
        };
        let mut words = vec!["monopoly", "advise", self.file];
        words.extend(["--as", player].iter().filter(|_| player != turn));
        words.extend(asked);
        page.paragraph(&format!(
            "If {player} has just landed and not yet paid, ask:"
        ));
        page.line(&printable(&format!(
            "  {}",
            command_line(words.into_iter())
        )));
    }

    /// How the figures were found.
    pub fn on_method(&self) -> String {
        let styles = self.position.styles.iter();
        let styles = BTreeSet::from_iter(styles.map(|style| &style.name));
        format!(
            "Each figure is from {} on the same dice, played as {}, with its \
             95% interval in brackets.",
            counted(self.advice.games.unwrap_or_default(), "game"),
            listed(styles, "and")
        )
    }

    /// The chance of owing rent this turn.
    fn on_rent(&self) -> String {
        let chances = self.advice.next_turn.iter().filter_map(|risk| {
            let chance = percent(risk.pays_rent.exact?, DECIMALS);
            Some(match risk.choice {
                "roll" => chance,
                choice => format!("{chance} with \"{choice}\""),
            })
        });
        let player = &self.advice.player;
        let chances = listed(chances, "and");
        format!("The chance that {player} owes rent this turn is {chances}.")
    }

    fn players(&self) -> TextTable<'static> {
        let mut table = TextTable::new([Words("Player"), Figures("wins")]);
        for player in &self.advice.players {
            table.row([player.name.clone(), chance(&player.wins)]);
        }
        table
    }

    fn risks(&self) -> TextTable<'static> {
        let figures = ["simulated", "95% interval", "exact"].map(Figures);
        let mut table =
            TextTable::new([Words("Coming turn")].into_iter().chain(figures));
        let rules = self.position.rules();
        let money = |amount: f64| rules.money(decimal(amount, RENT_DECIMALS));
        for risk in &self.advice.next_turn {
            let label = |figure| [format!("{}: {figure}", risk.choice)];
            let cells =
                FigureUnit::Percent.cells(&risk.pays_rent, RENT_DECIMALS);
            table.row(label("owes rent").into_iter().chain(cells));
            let range = |(a, b)| format!("{} to {}", money(a), money(b));
            let cells = [
                risk.rent.simulated.map(money),
                risk.rent.interval().map(range),
                risk.rent.exact.map(money),
            ];
            let cells = cells.map(Option::unwrap_or_default);
            table.row(label("mean rent").into_iter().chain(cells));
        }
        table
    }
}
