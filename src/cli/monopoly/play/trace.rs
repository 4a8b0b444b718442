//! The trace of whole games: a row for each event.

use std::io;

use crate::cli::failure::Result;
use crate::cli::output::Csv;
use crate::monopoly::game::{
    Debt, Event, Exit, Income, Listener, Purchase, Reason, SpeedDie, Table,
    TradeItem,
};
use crate::monopoly::rules::CardMoney;
use crate::monopoly::{PlayAnswer, PlayQuestion, RuleSet, Seat, Square};
use crate::sim::Simulation;
use crate::text::joined;

pub(crate) const HEADER: &str =
    "game,round,player,event,square,other,amount,cash,detail";

pub(super) fn play(
    question: &PlayQuestion,
    simulation: &Simulation,
    csv: &mut Csv,
) -> Result<PlayAnswer> {
    let mut writer = EventWriter::new(csv);
    let summary = question.answer_observed(simulation, Some(&mut writer))?;
    writer.finish()?;
    Ok(summary)
}

/// Writes a row for each event, until a write fails.
pub(crate) struct EventWriter<'a> {
    csv: &'a mut Csv,
    /// Counted from 1.
    game: u64,
    written: io::Result<()>,
}

impl<'a> EventWriter<'a> {
    pub fn new(csv: &'a mut Csv) -> Self {
        Self { csv, game: 1, written: Ok(()) }
    }

    /// Returns the error of the row that could not be written, if any.
    pub fn finish(self) -> io::Result<()> {
        self.written
    }

    /// Writes one row, with seats counted from 1.
    fn write(&mut self, table: &Table, seat: Option<Seat>, row: EventRow) {
        if self.written.is_err() {
            return;
        }
        let cash = match row.event {
            // The estate passes without rows of its own.
            "bankrupt" => Some(0),
            _ => seat.map(|seat| table.seats[seat].cash()),
        };
        self.written = self.csv.row(&[
            &self.game,
            &table.round,
            &seat.map(|seat| seat.0 + 1),
            &row.event,
            &row.square.map(|square| square.0),
            &row.other.map(|seat| seat.0 + 1),
            &row.amount,
            &cash,
            &row.detail,
        ]);
    }
}

impl Listener for EventWriter<'_> {
    fn has_failed(&self) -> bool {
        self.written.is_err()
    }

    fn on_event(&mut self, table: &Table, seat: Seat, event: Event) {
        if let Some(row) = EventRow::of(table.board.rules, event) {
            self.write(table, Some(seat), row);
        }
    }

    fn on_game_end(&mut self, table: &Table, winner: Option<Seat>) {
        self.write(table, winner, EventRow::new("end", ""));
        self.game += 1;
    }
}

/// The cells that depend on the kind of event.
struct EventRow {
    event: &'static str,
    square: Option<Square>,
    other: Option<Seat>,
    amount: Option<i64>,
    detail: String,
}

impl EventRow {
    /// The row of an event, if it has one.
    fn of(rules: &RuleSet, event: Event) -> Option<Self> {
        Some(match event {
            Event::Roll(faces, third) => {
                Self::new("roll", roll_words(faces, third))
            }
            Event::Throw(faces) => Self::new("throw", joined(faces, " ")),
            Event::Move(square) => Self::new("move", "").on(square),
            Event::Collect { amount, source } => {
                Self::new("collect", source_word(source)).of_amount(amount)
            }
            Event::Card { deck, index } => {
                Self::new("card", card_words(rules, deck, index))
            }
            Event::Jail => Self::new("jail", ""),
            Event::Leave(Exit::Double) => Self::new("leave", "double"),
            Event::Leave(Exit::Card) => Self::new("leave", "card"),
            Event::Leave(Exit::Fine) => Self::new("leave", "fine"),
            Event::Buy(Purchase { square, amount, auctioned }) => {
                let event = if auctioned { "auction" } else { "buy" };
                Self::deal(event, square, amount)
            }
            Event::Build { square, amount, auctioned } => {
                let detail = if auctioned { "auction" } else { "" };
                Self::new("build", detail).on(square).of_amount(amount)
            }
            Event::Sell { square, amount } => {
                Self::deal("sell", square, amount)
            }
            Event::Mortgage { square, amount } => {
                Self::deal("mortgage", square, amount)
            }
            Event::Lift { square, amount } => {
                Self::deal("lift", square, amount)
            }
            Event::Give { to, item } => Self::item(to, item),
            Event::Pay(debt) => Self::debt("pay", debt),
            Event::Bankrupt(debt) => Self::debt("bankrupt", debt),
            Event::Complete(_) => return None,
        })
    }

    fn new(event: &'static str, detail: impl Into<String>) -> Self {
        let detail = detail.into();
        Self { event, square: None, other: None, amount: None, detail }
    }

    fn on(self, square: Square) -> Self {
        Self { square: Some(square), ..self }
    }

    fn of_amount(self, amount: i64) -> Self {
        Self { amount: Some(amount), ..self }
    }

    fn deal(event: &'static str, square: Square, amount: i64) -> Self {
        Self::new(event, "").on(square).of_amount(amount)
    }

    fn item(to: Seat, item: TradeItem) -> Self {
        let row = match item {
            TradeItem::Land(square) => Self::new("give", "").on(square),
            TradeItem::Cash(amount) => Self::new("give", "").of_amount(amount),
            TradeItem::JailCard => Self::new("give", "jail card"),
        };
        Self { other: Some(to), ..row }
    }

    fn debt(event: &'static str, debt: Debt) -> Self {
        let row = match debt.reason {
            Reason::Rent { square } => Self::new(event, "rent").on(square),
            Reason::Tax => Self::new(event, "tax"),
            Reason::Card => Self::new(event, "card"),
            Reason::Fine => Self::new(event, "fine"),
            Reason::Interest { square } => {
                Self::new(event, "interest").on(square)
            }
        };
        Self { other: debt.creditor, ..row.of_amount(debt.amount) }
    }
}

/// The faces of a roll, and then that of any Speed Die.
fn roll_words(faces: &[u32], third: Option<SpeedDie>) -> String {
    let ordinary = joined(faces, " ");
    match third {
        None => ordinary,
        Some(SpeedDie::Number(number)) => format!("{ordinary} {number}"),
        Some(SpeedDie::Bus) => format!("{ordinary} bus"),
        Some(SpeedDie::MrMonopoly) => format!("{ordinary} mr"),
    }
}

fn source_word(source: Income) -> &'static str {
    match source {
        Income::Salary => "salary",
        Income::Card => "card",
        Income::Jackpot => "jackpot",
        Income::DoubleGo => "double-go",
    }
}

/// A card's deck, its number from 1, and what it says.
fn card_words(rules: &RuleSet, deck: u8, index: usize) -> String {
    let card = rules.deck(deck).cards[index];
    let words = match card.money {
        CardMoney::None => rules.move_in_words(card.action),
        CardMoney::Collect(amount) => format!("collect {amount}"),
        CardMoney::Pay(amount) => format!("pay {amount}"),
        CardMoney::PayEach(amount) => format!("pay each {amount}"),
        CardMoney::CollectFromEach(each) => format!("collect from each {each}"),
        CardMoney::Repairs { house, hotel } => {
            format!("repairs {house} {hotel}")
        }
        CardMoney::JailCard => "jail card".to_owned(),
    };
    format!("{} {} {words}", rules.deck(deck).name, index + 1)
}
