//! The notable moments of one game, and each player's worth through it.

use super::PlayQuestion;
use super::games::Setup;
use crate::monopoly::game::{
    Board, Debt, Event, HOTEL, Listener, Purchase, Reason, Table, TradeItem,
};
use crate::monopoly::{Group, RuleSet, Seat, Square, Style};
use crate::text::Result;

/// Plays one whole game, with the `players` seated in order and the rule
/// set's starting cash. After 1,000 rounds it is given up, with no winner
/// unless the richest wins. It is the first game that this `seed` gives.
///
/// ```
/// use dicesim::monopoly::{RuleSet, Style, play_game};
///
/// let mut rules = RuleSet::built_in("official")?;
/// rules.house.jackpot = true;
/// let thrifty = Style::from_toml("reserve = 500")?;
/// let players = [Style::built_in("trader")?, thrifty];
/// let game = play_game(&rules, &players, 7)?;
/// match game.winner {
///     Some(seat) => println!("{} won.", players[seat].name),
///     None => println!("Nobody won in {} rounds.", game.rounds),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If there are too few or too many players, one of them skips a group that
/// the board lacks, or the board has no houses.
pub fn play_game(
    rules: &RuleSet,
    players: &[Style],
    seed: u64,
) -> Result<Story> {
    let question = PlayQuestion::new(rules.clone(), players.to_vec(), 1);
    Story::of(&question, seed)
}

/// One game in brief. The players sit in the order of their list.
#[derive(Default)]
#[non_exhaustive]
pub struct Story {
    /// The winner's seat, from 0; `None` if the game was given up.
    pub winner: Option<usize>,
    /// Whether the game came to the round limit with rivals left.
    pub is_at_limit: bool,
    /// The round in which the game ended.
    pub rounds: u64,
    /// The purchases, mortgages and turning points, in order.
    pub(crate) moments: Vec<Moment>,
    /// Each seat's worth at the start, and after each round that it began.
    pub worths: Vec<Vec<i64>>,
}

/// Something that a seat did that is worth telling.
pub(crate) struct Moment {
    pub round: u64,
    pub seat: Seat,
    pub what: Highlight,
}

#[derive(PartialEq)]
pub(crate) enum Highlight {
    /// Purchases with nothing to tell between them.
    Buys(Vec<Purchase>),
    /// The squares mortgaged in the course of one turn.
    Mortgages(Vec<Square>),
    /// The bank's last property is sold. The seats then hold so many `deeds`
    /// each.
    LastLand { deeds: Vec<usize> },
    /// A trade, as the moment's seat sees it.
    Trade { partner: Seat, gives: Vec<TradeItem>, gets: Vec<TradeItem> },
    /// The seat comes to own whole groups.
    Completes { groups: Vec<Group> },
    /// The seat's first house on a group.
    FirstHouse { group: Group },
    /// The seat's first hotel on a group.
    FirstHotel { group: Group },
    /// A rent far above any before it.
    HighRent(Debt),
    /// The seat cannot pay this debt, and leaves the game.
    Bankrupt(Debt),
}

impl Story {
    /// Plays the first game of a seed.
    pub(crate) fn of(question: &PlayQuestion, seed: u64) -> Result<Self> {
        let board = Board::new(&question.rules)?;
        let mut listener = StoryListener::default();
        listener.story.worths =
            question.cash.iter().map(|&c| vec![c]).collect();
        listener.is_out = vec![false; question.cash.len()];
        listener.high_rent = question.rules.amounts.salary;
        let setup = Setup::new(question, &board, seed)?;
        let played = setup.play(0, &mut listener as &mut dyn Listener);
        Ok(Self {
            winner: played.winner.map(|seat| seat.0),
            is_at_limit: played.is_at_limit,
            rounds: played.rounds as u64,
            ..listener.story
        })
    }
}

/// Picks the notable moments out of a game's events.
#[derive(Default)]
struct StoryListener {
    story: Story,
    /// By seat: whether its bankruptcy is already in its worths.
    is_out: Vec<bool>,
    /// The round and the seat of the turn under way.
    turn: (u64, Seat),
    /// The index of this turn's first moment.
    turn_start: usize,
    /// The index of this turn's trade among the moments.
    trade: Option<usize>,
    is_land_gone: bool,
    /// The least rent that is worth telling next.
    high_rent: i64,
    /// The game reports a completed group before the deal that completes it.
    /// These wait here, to be told after that deal.
    completions: Vec<Moment>,
}

impl StoryListener {
    /// Adds a moment, after the completions that came before it.
    fn tell(&mut self, moment: Moment) {
        self.tell_completions();
        self.story.moments.push(moment);
    }

    fn tell_completions(&mut self) {
        self.story.moments.append(&mut self.completions);
    }

    /// Notes a completed group, with any other that the same deal completed.
    fn complete(&mut self, round: u64, seat: Seat, group: Group) {
        match self.completions.iter_mut().find(|told| told.seat == seat) {
            Some(Moment { what: Highlight::Completes { groups }, .. }) => {
                groups.push(group);
            }
            _ => {
                let what = Highlight::Completes { groups: vec![group] };
                self.completions.push(Moment { round, seat, what });
            }
        }
    }

    /// Adds a purchase, which is told before any group that it completes.
    fn buy(&mut self, round: u64, seat: Seat, purchase: Purchase) {
        let moments = &mut self.story.moments;
        let last = moments[self.turn_start..].last_mut();
        match last.filter(|told| told.seat == seat) {
            Some(Moment { what: Highlight::Buys(purchases), .. }) => {
                purchases.push(purchase);
            }
            _ => {
                let what = Highlight::Buys(vec![purchase]);
                moments.push(Moment { round, seat, what });
            }
        }
        self.tell_completions();
    }

    /// Adds a square to those that a seat has mortgaged in this turn, since
    /// land last changed hands.
    fn mortgage(&mut self, round: u64, seat: Seat, square: Square) {
        let is_since = |told: &&mut Moment| {
            !matches!(told.what, Highlight::Buys(_) | Highlight::Trade { .. })
        };
        let this_turn = self.story.moments[self.turn_start..].iter_mut();
        for told in this_turn.rev().take_while(is_since) {
            if let Highlight::Mortgages(squares) = &mut told.what
                && told.seat == seat
            {
                if !squares.contains(&square) {
                    squares.push(square);
                }
                return;
            }
        }
        let what = Highlight::Mortgages(vec![square]);
        self.tell(Moment { round, seat, what });
    }

    fn give(&mut self, round: u64, seat: Seat, to: Seat, item: TradeItem) {
        let moments = &mut self.story.moments;
        let index = *self.trade.get_or_insert(moments.len());
        if index == moments.len() {
            let what =
                Highlight::Trade { partner: to, gives: vec![], gets: vec![] };
            moments.push(Moment { round, seat, what });
        }
        if let Highlight::Trade { partner, gives, gets } =
            &mut moments[index].what
        {
            let side = if *partner == to { gives } else { gets };
            side.push(item);
        }
    }

    /// The sale of the bank's last property, the first time that it happens.
    fn last_land(&mut self, table: &Table) -> Option<Highlight> {
        let is_for_sale = |square| table.is_for_sale(square);
        if self.is_land_gone || table.deeds.keys().any(is_for_sale) {
            return None;
        }
        self.is_land_gone = true;
        let deeds = table.seats.iter().map(|seat| seat.land.iter().count());
        Some(Highlight::LastLand { deeds: deeds.collect() })
    }

    /// A building, if it is a seat's first house or hotel in its group.
    fn first_building(
        &self,
        table: &Table,
        seat: Seat,
        square: Square,
    ) -> Option<Highlight> {
        let group = table.board.land[square].group;
        let what = match table.deeds[square].buildings {
            1 => Highlight::FirstHouse { group },
            HOTEL => Highlight::FirstHotel { group },
            _ => return None,
        };
        let is_same = |told: &Moment| told.seat == seat && told.what == what;
        (!self.story.moments.iter().any(is_same)).then_some(what)
    }

    /// A payment, if it is a rent of at least twice the last one told.
    fn high_rent(&mut self, debt: Debt) -> Option<Highlight> {
        let is_rent = matches!(debt.reason, Reason::Rent { .. });
        if !is_rent || debt.amount < self.high_rent {
            return None;
        }
        self.high_rent = 2 * debt.amount;
        Some(Highlight::HighRent(debt))
    }
}

impl Listener for StoryListener {
    fn on_event(&mut self, table: &Table, seat: Seat, event: Event) {
        let round = table.round;
        if self.turn != (round, table.turn) {
            self.turn = (round, table.turn);
            self.trade = None;
            self.tell_completions();
            self.turn_start = self.story.moments.len();
        }
        let mut what = None;
        match event {
            Event::Roll(..) => self.tell_completions(),
            Event::Complete(group) if !table.is_won() => {
                self.complete(round, seat, group);
            }
            Event::Give { to, item } => self.give(round, seat, to, item),
            Event::Buy(purchase) => {
                self.buy(round, seat, purchase);
                what = self.last_land(table);
            }
            Event::Mortgage { square, .. } => {
                self.mortgage(round, seat, square);
            }
            Event::Build { square, .. } => {
                what = self.first_building(table, seat, square)
            }
            Event::Pay(debt) => what = self.high_rent(debt),
            Event::Bankrupt(debt) => what = Some(Highlight::Bankrupt(debt)),
            _ => {}
        }
        if let Some(what) = what {
            self.tell(Moment { round, seat, what });
        }
    }

    fn on_round_end(&mut self, table: &Table) {
        self.tell_completions();
        for (seat, worths) in table.seats.keys().zip(&mut self.story.worths) {
            if !self.is_out[seat.0] {
                worths.push(table.worth(seat));
            }
            self.is_out[seat.0] = table.seats[seat].is_out;
        }
    }
}
