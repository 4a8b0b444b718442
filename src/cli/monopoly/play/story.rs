//! One game, told as a story.

use super::text::setting;
use crate::cli::output::Page;
use crate::monopoly::game::{Debt, Purchase, Reason, TradeItem};
use crate::monopoly::play::{Highlight, Moment};
use crate::monopoly::{BySeat, Group, PlayQuestion, RuleSet, Seat, Story};
use crate::text::{commas, counted, listed};

/// The most moments of purchases and mortgages that are told, and the most of
/// all other kinds. Bankruptcies are always told.
const MOMENTS: usize = 50;

/// Writes how the game ended, and then what happened in it.
pub(super) fn tell(page: &mut Page, question: &PlayQuestion, story: &Story) {
    let narrator = Narrator {
        rules: &question.rules,
        names: question.labels().into_iter().collect(),
    };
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
            Highlight::Bankrupt(_) => return true,
            Highlight::Buys(_) | Highlight::Mortgages(_) => &mut dealings,
            _ => &mut turning_points,
        };
        *count += 1;
        *count <= MOMENTS
    };
    story.moments.iter().filter(has_room).collect()
}

/// Puts moments into words.
struct Narrator<'a> {
    rules: &'a RuleSet,
    names: BySeat<String>,
}

impl Narrator<'_> {
    /// Who won. At the round limit, also what each player is worth.
    fn ending(&self, story: &Story) -> String {
        let worth =
            |seat: Seat| story.worths[seat.0].last().copied().unwrap_or(0);
        let rounds = counted(story.rounds, "round");
        if let Some(winner) =
            story.winner.map(Seat).filter(|_| !story.is_at_limit)
        {
            return format!(
                "The winner is {}, after {rounds}, worth {}.",
                self.names[winner],
                self.money(worth(winner))
            );
        }
        let standing = |seat: Seat| {
            format!("{} {}", self.names[seat], self.money(worth(seat)))
        };
        let verdict = match story.winner.map(Seat) {
            None => format!("Nobody has won after {rounds}"),
            Some(winner) => {
                let is_level = |&seat: &Seat| worth(seat) == worth(winner);
                let level = self.names.keys().filter(is_level).count();
                let how = if level > 1 { "by lot" } else { "as the richest" };
                let name = &self.names[winner];
                format!("The winner is {name}, {how} after {rounds}")
            }
        };
        format!(
            "{verdict}. The players are worth: {}.",
            listed(self.names.keys().map(standing), "and")
        )
    }

    fn sentence(&self, moment: &Moment) -> String {
        let group = |&group: &Group| &self.rules.groups[group].name;
        let deed = match &moment.what {
            Highlight::Buys(purchases) => self.purchases(purchases),
            Highlight::Mortgages(squares) => {
                let names = squares.iter().map(|&s| self.rules.name_of(s));
                format!("mortgages {}", listed(names, "and"))
            }
            Highlight::LastLand { deeds } => return self.last_land(deeds),
            Highlight::Trade { partner, gives, gets } => format!(
                "gives {} to {} for {}",
                self.items(gives),
                self.names[*partner],
                self.items(gets)
            ),
            Highlight::Completes { groups } => {
                let noun = if groups.len() > 1 { "groups" } else { "group" };
                let names = listed(groups.iter().map(group), "and");
                format!("completes the {names} {noun}")
            }
            Highlight::FirstHouse { group: on } => {
                format!("starts to build on {}", group(on))
            }
            Highlight::FirstHotel { group: on } => {
                format!("puts up a hotel on {}", group(on))
            }
            Highlight::HighRent(debt) => format!("pays {}", self.debt(debt)),
            Highlight::Bankrupt(debt) => {
                format!("is bankrupt, owing {}", self.debt(debt))
            }
        };
        format!("{} {deed}.", self.names[moment.seat])
    }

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

    fn items(&self, items: &[TradeItem]) -> String {
        let words = |item: &TradeItem| match *item {
            TradeItem::Land(square) => self.rules.name_of(square).to_owned(),
            TradeItem::Cash(amount) => self.money(amount),
            TradeItem::JailCard => "a jail card".to_owned(),
        };
        if items.is_empty() {
            return "nothing".to_owned();
        }
        listed(items.iter().map(words), "and")
    }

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

    fn money(&self, amount: i64) -> String {
        self.rules.money(commas(amount))
    }
}
