//! One game, told as a story.

use super::text::setting;
use crate::cli::output::Page;
use crate::monopoly::RuleSet;
use crate::monopoly::game::{Debt, Gift, Reason};
use crate::monopoly::play::question::PlayQuestion;
use crate::monopoly::play::story::{Happening, Moment, Purchase, Story};
use crate::text::words::{commas, counted, listed};

/// The most moments of purchases and mortgages that are told, and the most of
/// all other kinds. Bankruptcies are always told.
const MOMENTS: usize = 50;

/// Writes how the game ended, and then what happened in it.
pub(super) fn tell(page: &mut Page, question: &PlayQuestion, story: &Story) {
    let narrator =
        Narrator { rules: &question.rules, names: question.labels() };
    page.heading(&narrator.ending(story));
    page.gap();
    let width = commas(story.rounds).len();
    let mut last_round = 0;
    let told = moments_to_tell(story);
    let untold = (story.moments.len() - told.len()) as u64;
    for moment in told {
        let mut label = format!("Round {:>width$}  ", commas(moment.round));
        if moment.round == last_round {
            label = " ".repeat(label.len());
        }
        last_round = moment.round;
        page.hanging(&label, &narrator.sentence(moment));
    }
    page.gap();
    if untold > 0 {
        page.paragraph(&format!(
            "This leaves out {}.",
            counted(untold, "later event")
        ));
    }
    page.paragraph(&format!(
        "{}. --trace gives every move.",
        setting(question, 1)
    ));
}

/// The earliest moments. Purchases and mortgages have a limit of their own, so
/// that they do not crowd out the turning points.
fn moments_to_tell(story: &Story) -> Vec<&Moment> {
    let mut dealings = 0;
    let mut turning_points = 0;
    let has_room = |moment: &&Moment| {
        let count = match moment.what {
            Happening::Bankrupt(_) => return true,
            Happening::Buys(_) | Happening::Mortgages(_) => &mut dealings,
            _ => &mut turning_points,
        };
        *count += 1;
        *count <= MOMENTS
    };
    story.moments.iter().filter(has_room).collect()
}

/// What it takes to put a moment into words.
struct Narrator<'a> {
    rules: &'a RuleSet,
    /// By seat.
    names: Vec<String>,
}

impl Narrator<'_> {
    /// Who won. At the round limit, also what each player is worth.
    fn ending(&self, story: &Story) -> String {
        let worth =
            |seat: usize| story.worths[seat].last().copied().unwrap_or(0);
        let rounds = counted(story.rounds, "round");
        if let Some(winner) = story.winner.filter(|_| !story.is_at_limit) {
            return format!(
                "The winner is {}, after {rounds}, worth {}.",
                self.names[winner],
                self.money(worth(winner))
            );
        }
        let standing = |seat: usize| {
            format!("{} {}", self.names[seat], self.money(worth(seat)))
        };
        let verdict = match story.winner {
            None => format!("Nobody has won after {rounds}"),
            Some(winner) => {
                let is_level = |&seat: &usize| worth(seat) == worth(winner);
                let level = (0..self.names.len()).filter(is_level).count();
                let how = if level > 1 { "by lot" } else { "as the richest" };
                let name = &self.names[winner];
                format!("The winner is {name}, {how} after {rounds}")
            }
        };
        format!(
            "{verdict}. The players are worth: {}.",
            listed((0..self.names.len()).map(standing), "and")
        )
    }

    /// One moment.
    fn sentence(&self, moment: &Moment) -> String {
        let group = |&group: &usize| &self.rules.groups[group].name;
        let deed = match &moment.what {
            Happening::Buys(purchases) => self.purchases(purchases),
            Happening::Mortgages(squares) => {
                let names = squares.iter().map(|&s| self.rules.name_of(s));
                format!("mortgages {}", listed(names, "and"))
            }
            Happening::LastLand { deeds } => return self.last_land(deeds),
            Happening::Trade { partner, gives, gets } => format!(
                "gives {} to {} for {}",
                self.gifts(gives),
                self.names[*partner],
                self.gifts(gets)
            ),
            Happening::Completes { groups } => {
                let noun = if groups.len() > 1 { "groups" } else { "group" };
                let names = listed(groups.iter().map(group), "and");
                format!("completes the {names} {noun}")
            }
            Happening::FirstHouse { group: on } => {
                format!("starts to build on {}", group(on))
            }
            Happening::FirstHotel { group: on } => {
                format!("puts up a hotel on {}", group(on))
            }
            Happening::HighRent(debt) => format!("pays {}", self.debt(debt)),
            Happening::Bankrupt(debt) => {
                format!("is bankrupt, owing {}", self.debt(debt))
            }
        };
        format!("{} {deed}.", self.names[moment.seat])
    }

    /// What a player buys, and for how much.
    fn purchases(&self, purchases: &[Purchase]) -> String {
        let words = |purchase: &Purchase| {
            let name = self.rules.name_of(purchase.square);
            let how = if purchase.auctioned { " at auction" } else { "" };
            format!("{name}{how} for {}", self.money(purchase.amount))
        };
        format!("buys {}", listed(purchases.iter().map(words), "and"))
    }

    /// How many `deeds` each player has, once the bank has none.
    fn last_land(&self, deeds: &[usize]) -> String {
        let share = |(name, count)| format!("{name} has {count}");
        let shares = self.names.iter().zip(deeds).map(share);
        format!("Every property is sold: {}.", listed(shares, "and"))
    }

    /// One side of a trade.
    fn gifts(&self, gifts: &[Gift]) -> String {
        let words = |gift: &Gift| match *gift {
            Gift::Land(square) => self.rules.name_of(square).to_owned(),
            Gift::Cash(amount) => self.money(amount),
            Gift::JailCard => "a jail card".to_owned(),
        };
        if gifts.is_empty() {
            return "nothing".to_owned();
        }
        listed(gifts.iter().map(words), "and")
    }

    /// How much is owed, to whom and why.
    fn debt(&self, debt: &Debt) -> String {
        let creditor =
            debt.creditor.map_or("the bank", |seat| &self.names[seat]);
        let why = match debt.reason {
            Reason::Rent { square } => {
                format!("in rent on {}", self.rules.name_of(square))
            }
            Reason::Tax => "in tax".into(),
            Reason::Card => "for a card".into(),
            Reason::Fine => "to leave Jail".into(),
            Reason::Interest { .. } => "in interest".into(),
        };
        format!("{} to {creditor} {why}", self.money(debt.amount))
    }

    /// An amount in the game's money.
    fn money(&self, amount: i64) -> String {
        self.rules.money(commas(amount))
    }
}
