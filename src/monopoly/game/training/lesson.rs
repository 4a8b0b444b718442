//! One game of training: a random table, with some random moves so that the
//! network sees bad ones too, and the samples that it yields.

use super::learner::TrainingCase;
use super::variants::pick;
use crate::dice::SeededDice;
use crate::monopoly::game::banker::Banker;
use crate::monopoly::game::board::Board;
use crate::monopoly::game::deals::Trade;
use crate::monopoly::game::dice::SeatDice;
use crate::monopoly::game::expert::network::{Inputs, WinChances};
use crate::monopoly::game::expert::{Judge, TurnStage};
use crate::monopoly::game::lineup::Lineup;
use crate::monopoly::game::set::Set;
use crate::monopoly::game::state::{Bill, Game, Move, Phase};
use crate::monopoly::game::table::Table;

/// The players of each lineup, the expert first.
pub(super) const STYLES: [&str; 5] =
    ["expert", "trader", "cautious", "hoarder", "simple"];
/// The places of the other players in it, as often as each should play.
const OTHERS: [usize; 10] = [1, 1, 1, 1, 1, 1, 1, 2, 3, 4];
/// The numbers of players, as often as each should come.
const SEATS: [usize; 16] = [2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5, 6, 6, 8];
/// The round after which a game is given up.
const LAST_ROUND: u64 = 150;
/// The rounds that a timed game may have.
const TIMED_ROUNDS: [u64; 8] = [10, 20, 20, 30, 40, 50, 60, 80];
/// The rounds from which the players may trade. People often wait until the
/// land is sold, so the network must know such positions too. That a trade may
/// be long in coming also keeps it from counting on one that is not yet made.
const FIRST_TRADING_ROUNDS: [u64; 8] = [1, 1, 1, 8, 12, 16, 20, 26];
/// One position in so many is sampled.
const SAMPLE_ODDS: u32 = 6;
/// One turn in so many has a random trade, and one a random dealing.
const RANDOM_ODDS: u32 = 20;
/// One turn in Jail in so many begins at random.
const RANDOM_JAIL_ODDS: u32 = 4;
/// One random dealing in so many is not building, where that can be.
const ANY_DEALING_ODDS: u32 = 4;
/// The most steps in a random dealing.
const MOST_STEPS: u32 = 8;
/// The share of a sample's truth that is the next one's. The rest is the
/// network's opinion of the next one.
const LAMBDA: f32 = 0.75;
/// What a win is worth one sample later, so that the expert finishes games.
const PATIENCE: f32 = 0.9995;

/// What the games of one round share.
pub(super) struct Lesson<'a> {
    pub boards: &'a [Board<'a>],
    /// By board.
    pub lineups: &'a [Lineup<'a>],
    pub seed: u64,
    /// Whether the network is good enough to play by, and to learn from.
    pub has_experts: bool,
}

/// A position in a game.
struct NotedPosition {
    inputs: Inputs,
    opinion: WinChances,
    /// Whether a random move came next, which says nothing about this one.
    is_cut_off: bool,
}

/// A game that is being played and noted down.
struct Practice<'a> {
    banker: Banker<'a, SeatDice, ()>,
    judge: Judge<'a>,
    luck: SeededDice,
    /// The round from which the players trade.
    first_trading_round: u64,
    moments: Vec<NotedPosition>,
}

impl Lesson<'_> {
    /// Plays the game with this number.
    pub fn play(&self, number: u64) -> Vec<TrainingCase> {
        let mut practice = self.set_table(number);
        let winner = loop {
            if let Phase::Over { winner } = practice.banker.game.phase() {
                break winner;
            }
            practice.take_turn();
        };
        let mut truth = WinChances::default();
        if let Some(winner) = winner {
            truth[winner] = 1.0;
        }
        let mut samples = Vec::new();
        for moment in practice.moments.into_iter().rev() {
            let mut trust = if self.has_experts { 1.0 - LAMBDA } else { 0.0 };
            if moment.is_cut_off && self.has_experts {
                trust = 1.0;
            } else {
                samples.push((moment.inputs, truth));
            }
            for (truth, opinion) in truth.iter_mut().zip(moment.opinion) {
                *truth = PATIENCE * (*truth + trust * (opinion - *truth));
            }
        }
        samples
    }

    /// Draws the rules and the players of a game. Most are on the official
    /// board, and many have just one expert.
    fn set_table(&self, number: u64) -> Practice<'_> {
        let mut luck = SeededDice::stream(!self.seed, number);
        let any = luck.below(self.boards.len() as u32) as usize;
        let variant = pick(&mut luck, &[0, 1, 1, any]);
        let board = &self.boards[variant];
        let seats = pick(&mut luck, &SEATS);
        let some = 1 + luck.below(seats as u32) as usize;
        let experts = pick(&mut luck, &[seats, some, 1, 1]);
        let first = luck.below(seats as u32) as usize;
        let other = pick(&mut luck, &OTHERS);
        let style = |seat: usize| {
            let is_expert =
                (seat + first) % seats < experts && self.has_experts;
            let any = pick(&mut luck, &OTHERS);
            if is_expert { 0 } else { pick(&mut luck, &[other, any]) }
        };
        let styles = Vec::from_iter((0..seats).map(style));
        let is_timed = board.rules.house.richest_wins;
        let rounds =
            if is_timed { pick(&mut luck, &TIMED_ROUNDS) } else { LAST_ROUND };
        let table =
            Table::new(board, &vec![board.rules.start_cash(); seats], rounds);
        let lineup = &self.lineups[variant];
        let judge = lineup.judge(&table);
        let players = lineup.seat(&table, |seat| styles[seat]);
        let game =
            Game::new(table, SeatDice::new(self.seed, number, seats), ());
        Practice {
            banker: Banker { game, players },
            judge: judge.expect("the lineup has an expert"),
            first_trading_round: pick(&mut luck, &FIRST_TRADING_ROUNDS),
            luck,
            moments: Vec::new(),
        }
    }
}

impl Practice<'_> {
    /// True once in so many `times`.
    fn one_in(&mut self, times: u32) -> bool {
        self.luck.below(times) == 0
    }

    /// Notes the position now and then, and always just after a random move.
    fn sample(&mut self, stage: TurnStage) {
        let follows_cut = self.moments.last().is_some_and(|m| m.is_cut_off);
        if follows_cut || self.one_in(SAMPLE_ODDS) {
            self.note(stage, false);
        }
    }

    /// Notes the position, which `is_cut_off` if a random move comes next.
    fn note(&mut self, stage: TurnStage, is_cut_off: bool) {
        let opinion = self.judge.chances(self.banker.game.table(), stage);
        let inputs = self.judge.inputs.clone();
        self.moments.push(NotedPosition { inputs, opinion, is_cut_off });
    }

    /// Has a seat in Jail choose whether to leave, or tosses a coin for it.
    fn begin_in_jail(&mut self, seat: usize) {
        if !self.one_in(RANDOM_JAIL_ODDS) {
            self.banker.offer_release(seat);
        } else if self.one_in(2) {
            self.banker.make(Move::PayFine);
        }
    }

    /// Plays a turn, now and then with a random move in it.
    fn take_turn(&mut self) {
        let table = self.banker.game.table();
        let seat = table.turn;
        if table.seats[seat].token.jailed.is_some() {
            self.begin_in_jail(seat);
            self.note(TurnStage::Rolling, false);
        } else {
            self.sample(TurnStage::Rolling);
        }
        self.banker.roll_out(seat);
        let has_traded = self.banker.is_ending(seat) && self.trade(seat);
        if !self.banker.is_ending(seat) {
            return;
        }
        if self.one_in(RANDOM_ODDS) {
            self.note(TurnStage::Building, true);
            self.deal_at_random(seat);
            self.banker.make(Move::EndTurn);
            return;
        } else if has_traded {
            self.note(TurnStage::Building, false);
        } else {
            self.sample(TurnStage::Building);
        }
        self.banker.finish_turn(seat);
    }

    /// Lets a seat trade, if it is time, or now and then has any two trade at
    /// random. Says whether the seat's land has changed.
    fn trade(&mut self, seat: usize) -> bool {
        let land = self.banker.game.table().seats[seat].land;
        if self.one_in(RANDOM_ODDS) {
            self.note(TurnStage::Building, true);
            self.trade_at_random();
        } else if self.banker.game.table().round >= self.first_trading_round {
            self.banker.negotiate(seat);
        }
        self.banker.game.table().seats[seat].land != land
    }

    /// Has two players swap, sell or give at a random price, or the bank sell.
    fn trade_at_random(&mut self) {
        let table = self.banker.game.table();
        let luck = &mut self.luck;
        let seat = pick(luck, &Vec::from_iter(table.players_left()));
        let partner = pick(luck, &Vec::from_iter(table.rivals(seat)));
        let square = luck.below(table.deeds.len() as u32) as usize;
        let share = |luck: &mut SeededDice, seat: usize| {
            let most = table.seats[seat].funds().min(u32::MAX.into()) as u32;
            let less = luck.below(most.max(1)) + 1;
            let bound = pick(luck, &[less, less, most.max(1)]);
            i64::from(luck.below(bound))
        };
        if table.is_for_sale(square) {
            let amount = share(luck, seat);
            self.banker.game.suppose(Bill::Land {
                seat,
                square,
                amount,
                auctioned: true,
            });
            return self.banker.settle();
        }
        let gives = random_parcel(table, luck, seat, partner);
        let gets = random_parcel(table, luck, partner, seat);
        let cash = share(luck, seat);
        let trade =
            Trade { proposer: seat, partner, gives, gets, cash, jail_cards: 0 };
        self.banker.make(Move::Trade(&trade));
    }

    /// Has a seat build a random number of times, or else deal at random.
    fn deal_at_random(&mut self, seat: usize) {
        let steps = self.luck.below(MOST_STEPS + 1);
        let table = self.banker.game.table();
        let groups = Vec::from_iter(table.seats[seat].whole_groups.iter());
        if !groups.is_empty() && self.luck.below(ANY_DEALING_ODDS) > 0 {
            let group = pick(&mut self.luck, &groups);
            let mut plan = Vec::new();
            self.judge.trial.clone_from(table);
            for _ in 0..steps {
                self.judge.build_once(seat, group, &mut plan);
            }
            for action in plan {
                self.banker.make(Move::Deal(seat, action));
            }
            return;
        }
        for _ in 0..steps {
            let mut moves = self.banker.game.moves();
            moves.retain(|m| matches!(m, Move::Deal(by, _) if *by == seat));
            if !moves.is_empty() {
                self.banker.make(pick(&mut self.luck, &moves));
            }
        }
    }
}

/// All that a seat has of one group, or nothing. It is mostly a group in which
/// the `other` seat has a share.
fn random_parcel(
    table: &Table,
    luck: &mut SeededDice,
    seat: usize,
    other: usize,
) -> Set {
    let place = &table.seats[seat];
    let shared = place.groups.and(table.seats[other].groups);
    let groups = pick(luck, &[shared, shared, place.groups, Set::default()]);
    let parcel = |group: usize| table.board.groups[group].set.and(place.land);
    let parcels = Vec::from_iter(groups.iter().map(parcel));
    if parcels.is_empty() { Set::default() } else { pick(luck, &parcels) }
}
