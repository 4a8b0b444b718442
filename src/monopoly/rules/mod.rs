//! A board, its decks and its rules, as data.

pub(crate) mod built_in;
mod file;
mod lookup;
mod money;
mod step;

use serde::Deserialize;

use super::{ByGroup, BySquare, Group, Square};
use crate::dice::pair;
use crate::text::{Diagnostic, counted, joined};
pub(crate) use lookup::square_called;
pub use money::HouseRules;
pub(crate) use money::{Amounts, CardMoney};
pub use step::Token;
pub(crate) use step::{Throw, TokenMove};

/// The rents that a street lists: bare, one to four houses, and a hotel.
pub(crate) const STREET_RENTS: usize = 6;

/// Everything that decides where a token goes, and what it pays there.
///
/// Take a [built-in](Self::built_in) one, or [read](Self::from_toml) the TOML
/// that `dicesim monopoly rules` prints.
#[derive(Clone, Debug)]
pub struct RuleSet {
    /// The name in its file, or else the file's own name.
    pub name: String,
    pub(crate) source: String,
    /// Warnings about likely mistakes in its file.
    pub notes: Vec<String>,
    /// The sign or the word for its money.
    pub currency: String,
    pub(crate) names: Edition,
    pub(crate) dice: usize,
    pub(crate) sides: u32,
    pub(crate) roll_again: bool,
    /// This many doubles in a row go to Jail; 0 for never.
    pub(crate) jail_after: u8,
    /// How a token leaves Jail in a walk.
    pub(crate) leaving: JailPolicy,
    pub(crate) tries: u8,
    /// Go, on a board where nothing leads to Jail.
    pub(crate) jail: Square,
    /// What a whole group multiplies bare rent by.
    pub(crate) group_rent: i64,
    pub(crate) amounts: Amounts,
    /// The house rules that are on.
    pub house: HouseRules,
    /// The square that pays the jackpot, under that house rule.
    pub(crate) free_parking: Option<Square>,
    /// If a street takes no houses, the error for any question that needs them.
    pub(crate) no_houses: Option<Diagnostic>,
    pub(crate) squares: BySquare<SquareSpec>,
    pub(crate) groups: ByGroup<GroupSpec>,
    pub(crate) decks: Vec<Deck>,
}

/// Which edition's names are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edition {
    /// Atlantic City's streets.
    #[default]
    Us,
    /// London's streets.
    Uk,
}

impl Edition {
    fn currency(self) -> &'static str {
        match self {
            Self::Us => "$",
            Self::Uk => "£",
        }
    }
}

/// How a token leaves Jail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum JailPolicy {
    /// Pay at once.
    #[default]
    Pay,
    /// Try for a double for as long as the rules allow.
    Stay,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SquareKind {
    /// A square that cannot be owned and moves no token, such as Go or a tax.
    #[default]
    Plain,
    Street,
    /// A property whose rent grows with how many are owned.
    Railroad,
    /// A property whose rent is a multiple of the dice.
    Utility,
    /// A token that lands here draws a card.
    Card,
    Jail,
    GoToJail,
}

impl SquareKind {
    pub fn is_property(self) -> bool {
        matches!(self, Self::Street | Self::Railroad | Self::Utility)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SquareSpec {
    /// The US name and the UK name.
    pub names: [String; 2],
    pub kind: SquareKind,
    /// Only a property has one.
    pub group: Option<Group>,
    /// A byte, since a wider type makes the walk four times as slow.
    pub deck: Option<u8>,
    pub price: i64,
    pub house_cost: i64,
    /// What landing here costs in a whole game; 0 for nothing.
    pub tax: i64,
    /// For a street, by houses. For a railroad, by how many are owned. For a
    /// utility, the multiple of the dice by how many are owned.
    pub rents: Vec<i64>,
    pub line: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct GroupSpec {
    pub name: String,
    pub colour: [u8; 3],
}

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub name: String,
    pub cards: Vec<Card>,
    pub line: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Card {
    pub action: CardMove,
    pub rent: Rent,
    /// Only a card that makes no move has any.
    pub money: CardMoney,
}

impl Card {
    /// Whether two cards are the same but for their money.
    pub(crate) fn moves_like(&self, other: &Self) -> bool {
        self.action == other.action && self.rent == other.rent
    }
}

/// Where a card sends the token.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum CardMove {
    #[default]
    Stay,
    AdvanceTo(Square),
    BackTo(Square),
    Forward(usize),
    Back(usize),
    /// The next square of a group.
    Next(Group),
    Jail,
}

/// What a token pays on arriving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Rent {
    #[default]
    Usual,
    /// So many times the rent on the deed.
    Times(i64),
    /// So many times a fresh throw of the dice.
    DiceTimes(i64),
}

impl RuleSet {
    /// The rule set's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of each square, from Go on.
    pub fn square_names(&self) -> Vec<&str> {
        self.squares.keys().map(|square| self.name_of(square)).collect()
    }

    /// Shows another edition's names. The currency changes too, if the board
    /// has both editions' names and was priced in the old edition's money.
    pub(crate) fn show_edition(&mut self, names: Edition) {
        let has_both = self.squares.iter().any(|s| s.names[0] != s.names[1]);
        if has_both && self.currency == self.names.currency() {
            self.currency = names.currency().to_owned();
        }
        self.names = names;
    }

    /// An amount, already in figures, with its currency. A minus comes first.
    pub(crate) fn money(&self, amount: String) -> String {
        if self.currency.ends_with(char::is_alphabetic) {
            format!("{amount} {}", self.currency)
        } else if let Some(size) = amount.strip_prefix('-') {
            format!("-{}{size}", self.currency)
        } else {
            format!("{}{amount}", self.currency)
        }
    }

    /// A square's name in the chosen edition.
    pub(crate) fn name_of(&self, square: Square) -> &str {
        &self.squares[square].names[self.names as usize]
    }

    pub(crate) fn group_of(&self, square: Square) -> Option<&GroupSpec> {
        self.squares[square].group.map(|group| &self.groups[group])
    }

    pub(crate) fn deck(&self, deck: u8) -> &Deck {
        &self.decks[usize::from(deck)]
    }

    pub(crate) fn members(&self, group: Group) -> Vec<Square> {
        let is_member = |&s: &Square| self.squares[s].group == Some(group);
        self.squares.keys().filter(is_member).collect()
    }

    /// Whether a group is of streets, and not of railroads or utilities.
    pub(crate) fn has_streets(&self, group: Group) -> bool {
        self.squares[self.members(group)[0]].kind == SquareKind::Street
    }

    /// The name, with anything unusual about the dice and Jail.
    pub(crate) fn in_words(&self) -> String {
        let mut words = self.name.clone();
        if self.dice != 2 || self.sides != u32::from(pair::SIDES) {
            words += &format!(", with {}d{}", self.dice, self.sides);
        }
        if self.leaving == JailPolicy::Stay {
            words += ", staying in Jail";
        }
        words
    }

    /// A sentence with the name, and with whatever moves a token besides the
    /// dice.
    pub(crate) fn explained(&self) -> String {
        let moves = |card: &&Card| card.action != CardMove::Stay;
        let cards = self.cards().filter(moves).count() as u64;
        let doubles = counted(self.jail_after.into(), "double");
        let causes = [
            self.has_go_to_jail().then(|| "Go To Jail".to_owned()),
            (cards > 0).then(|| counted(cards, "card") + " with a move"),
            self.jails_for_doubles().then(|| format!("Jail for {doubles}")),
        ];
        let name = self.in_words();
        match joined(causes.into_iter().flatten(), ", ").as_str() {
            "" => format!("Rules: {name}."),
            causes => format!("Rules: {name} ({causes})."),
        }
    }

    /// Whether anything can send a token to Jail.
    pub(crate) fn has_way_to_jail(&self) -> bool {
        self.has_go_to_jail()
            || self.jails_for_doubles()
            || self.cards().any(|card| card.action == CardMove::Jail)
    }

    fn has_go_to_jail(&self) -> bool {
        self.squares.iter().any(|square| square.kind == SquareKind::GoToJail)
    }

    fn jails_for_doubles(&self) -> bool {
        self.jail_after > 0 && self.dice > 1
    }

    fn cards(&self) -> impl Iterator<Item = &Card> {
        self.decks.iter().flat_map(|deck| &deck.cards)
    }

    pub(crate) fn card_in_words(&self, deck: u8, card: usize) -> String {
        let action = self.move_in_words(self.deck(deck).cards[card].action);
        format!("{}: {action}", self.deck(deck).name)
    }

    pub(crate) fn move_in_words(&self, action: CardMove) -> String {
        match action {
            CardMove::Stay => "stay".to_owned(),
            CardMove::AdvanceTo(square) => format!("advance to {square}"),
            CardMove::BackTo(square) => format!("back to {square}"),
            CardMove::Forward(steps) => format!("forward {steps}"),
            CardMove::Back(steps) => format!("back {steps}"),
            CardMove::Next(group) => {
                format!("next {}", self.groups[group].name)
            }
            CardMove::Jail => "go to jail".to_owned(),
        }
    }
}
