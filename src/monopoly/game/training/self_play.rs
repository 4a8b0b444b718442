//! One game of self-play: a random table, with some random moves so that the
//! network sees bad positions too, and the samples that the game yields.

use super::optimiser::Sample;
use crate::dice::SeededDice;
use crate::monopoly::game::expert::network::{Inputs, WinChances};
use crate::monopoly::game::expert::{Evaluator, TurnStage};
use crate::monopoly::game::{
    Banker, Bill, Board, Game, Groups, Lineup, Move, Random, SeatDice, Squares,
    Table, Trade, TurnStep,
};
use crate::monopoly::{Group, Seat, Square};

/// The players of each lineup, the expert first.
pub(super) const STYLES: [&str; 5] =
    ["expert", "trader", "cautious", "hoarder", "simple"];
/// Indices into `STYLES` for the other players, each as often as it should
/// play.
const OTHERS: [usize; 10] = [1, 1, 1, 1, 1, 1, 1, 2, 3, 4];
/// The numbers of players, as often as each should come.
const SEATS: [usize; 16] = [2, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5, 6, 6, 8];
/// The round after which a game is given up.
const LAST_ROUND: u64 = 150;
/// The rounds that a timed game may have.
const TIMED_ROUNDS: [u64; 8] = [10, 20, 20, 30, 40, 50, 60, 80];
/// The rounds from which the players may trade. People often wait until the
/// land is sold, so the network must know such positions too. The wait also
/// keeps it from counting on a trade that is not yet made.
const FIRST_TRADING_ROUNDS: [u64; 8] = [1, 1, 1, 8, 12, 16, 20, 26];
/// One position in so many is sampled.
const SAMPLE_ODDS: usize = 6;
/// One turn in so many has a random trade, and one a random dealing.
const RANDOM_ODDS: usize = 20;
/// One turn in Jail in so many begins at random.
const RANDOM_JAIL_ODDS: usize = 4;
/// One random dealing in so many is any legal actions, and not steps toward a
/// goal.
const ANY_DEALING_ODDS: usize = 4;
/// The most steps in a random dealing.
const MOST_STEPS: usize = 6;
/// The λ of TD(λ): the weight of the next sample's target, against the
/// network's estimate at that sample.
const LAMBDA: f32 = 0.75;
/// What a win is worth one sample later, so that the expert finishes games.
const DISCOUNT: f32 = 0.9995;

type Playing<'a> = Banker<'a, SeatDice, ()>;

/// What the games of one round of training share.
pub(super) struct SelfPlay<'a> {
    pub boards: &'a [Board<'a>],
    pub lineups: &'a [Lineup<'a>],
    pub seed: u64,
    /// Whether the network is good enough to play by, and to learn from.
    pub has_experts: bool,
}

/// A position that a game went through.
struct Observation {
    inputs: Inputs,
    estimate: WinChances,
    /// Whether a random move came next, which says nothing about this position.
    is_before_random: bool,
}

/// Follows one game: makes its random moves, and samples its positions.
struct Episode<'a> {
    evaluator: Evaluator<'a>,
    random: Random,
    first_trading_round: u64,
    /// The land of the player on turn, before any trade in this turn.
    land: Squares,
    observations: Vec<Observation>,
}

impl SelfPlay<'_> {
    /// Plays the game with this number. Each sample's target is its λ-return.
    pub fn play(&self, number: u64) -> Vec<Sample> {
        let (mut banker, mut episode) = self.set_table(number);
        while !banker.game.is_over() {
            episode.take_turn(&mut banker);
        }
        let mut target = WinChances::default();
        if let Some(winner) = banker.game.winner() {
            target[winner] = 1.0;
        }
        let mut samples = Vec::new();
        for seen in episode.observations.into_iter().rev() {
            let mut trust = if self.has_experts { 1.0 - LAMBDA } else { 0.0 };
            // As in Watkins's Q(λ), the return is cut at an exploring move.
            if seen.is_before_random && self.has_experts {
                trust = 1.0;
            } else {
                samples.push((seen.inputs, target));
            }
            for (target, estimate) in target.iter_mut().zip(seen.estimate) {
                *target = DISCOUNT * (*target + trust * (estimate - *target));
            }
        }
        samples
    }

    /// Draws the rules and the players of a game. Most are on the official
    /// board, and many have just one expert.
    fn set_table(&self, number: u64) -> (Playing<'_>, Episode<'_>) {
        let mut random = Random(SeededDice::stream(!self.seed, number));
        let any = random.below(self.boards.len());
        let variant = random.pick(&[0, 1, 1, any]);
        let board = &self.boards[variant];
        let seats = random.pick(&SEATS);
        let some = 1 + random.below(seats);
        let experts = random.pick(&[seats, some, 1, 1]);
        let first = random.below(seats);
        let other = random.pick(&OTHERS);
        let style = |seat: usize| {
            let is_expert =
                (seat + first) % seats < experts && self.has_experts;
            let any = random.pick(&OTHERS);
            if is_expert { 0 } else { random.pick(&[other, any]) }
        };
        let styles = Vec::from_iter((0..seats).map(style));
        let is_timed = board.rules.house.richest_wins;
        let rounds =
            if is_timed { random.pick(&TIMED_ROUNDS) } else { LAST_ROUND };
        let table =
            Table::new(board, &vec![board.rules.start_cash(); seats], rounds);
        let lineup = &self.lineups[variant];
        let evaluator = lineup.evaluator(&table);
        let players = lineup.seat(&table, |seat| styles[seat.0]);
        let game =
            Game::new(table, SeatDice::new(self.seed, number, seats), ());
        let episode = Episode {
            evaluator: evaluator.expect("the lineup has an expert"),
            first_trading_round: random.pick(&FIRST_TRADING_ROUNDS),
            random,
            land: Squares::default(),
            observations: Vec::new(),
        };
        (Banker { game, players }, episode)
    }
}

impl<'a> Episode<'a> {
    /// Observes the position now and then, and always just after a random move.
    fn sample(&mut self, table: &Table, stage: TurnStage) {
        let last = self.observations.last();
        if last.is_some_and(|last| last.is_before_random)
            || self.random.one_in(SAMPLE_ODDS)
        {
            self.observe(table, stage, false);
        }
    }

    fn observe(
        &mut self,
        table: &Table,
        stage: TurnStage,
        is_before_random: bool,
    ) {
        let estimate = self.evaluator.chances(table, stage);
        let inputs = self.evaluator.inputs.clone();
        let seen = Observation { inputs, estimate, is_before_random };
        self.observations.push(seen);
    }

    fn take_turn(&mut self, banker: &mut Playing<'a>) {
        let table = banker.game.table();
        if table.seats[table.turn].token.jailed.is_none() {
            self.sample(table, TurnStage::Rolling);
        }
        banker.take_turn_with(|banker, step| match step {
            TurnStep::LeaveJail => self.in_jail(banker),
            TurnStep::Trade => self.before_trading(banker),
            TurnStep::Build => self.before_building(banker),
        });
    }

    /// Has the player choose whether to leave Jail, or tosses a coin for it,
    /// and observes the result. The player is not to be asked again.
    fn in_jail(&mut self, banker: &mut Playing) -> bool {
        if !self.random.one_in(RANDOM_JAIL_ODDS) {
            banker.offer_release();
        } else if self.random.one_in(2) {
            banker.make(Move::PayFine);
        }
        self.observe(banker.game.table(), TurnStage::Rolling, false);
        false
    }

    /// Now and then makes a random trade. Returns whether to ask for offers.
    fn before_trading(&mut self, banker: &mut Playing) -> bool {
        let table = banker.game.table();
        self.land = table.seats[table.turn].land;
        if !self.random.one_in(RANDOM_ODDS) {
            return table.round >= self.first_trading_round;
        }
        self.observe(table, TurnStage::Building, true);
        self.trade_at_random(banker);
        false
    }

    /// Now and then deals at random. Returns whether the player may build.
    fn before_building(&mut self, banker: &mut Playing<'a>) -> bool {
        let table = banker.game.table();
        if self.random.one_in(RANDOM_ODDS) {
            self.observe(table, TurnStage::Building, true);
            self.deal_at_random(banker, table.turn);
            return false;
        } else if table.seats[table.turn].land != self.land {
            self.observe(table, TurnStage::Building, false);
        } else {
            self.sample(table, TurnStage::Building);
        }
        true
    }

    /// Has two players swap, sell or give at a random price, or the bank sell.
    fn trade_at_random(&mut self, banker: &mut Playing) {
        let table = banker.game.table();
        let random = &mut self.random;
        let seat = random.pick(&Vec::from_iter(table.players_left()));
        let partner = random.pick(&Vec::from_iter(table.rivals(seat)));
        let square = Square(random.below(table.deeds.len()));
        let share = |random: &mut Random, seat: Seat| {
            let most = table.seats[seat].funds().min(u32::MAX.into()) as usize;
            let less = random.below(most.max(1)) + 1;
            let bound = random.pick(&[less, less, most.max(1)]);
            random.below(bound) as i64
        };
        if table.is_for_sale(square) {
            let amount = share(random, seat);
            let sale = Bill::Land { seat, square, amount, auctioned: true };
            banker.game.impose(sale);
            return banker.settle();
        }
        let gives = random_parcel(table, random, seat, partner);
        let gets = random_parcel(table, random, partner, seat);
        let cash = share(random, seat);
        let trade =
            Trade { proposer: seat, partner, gives, gets, cash, jail_cards: 0 };
        banker.make(Move::Trade(&trade));
    }

    /// Has a seat take some steps toward a random goal, or else any actions.
    fn deal_at_random(&mut self, banker: &mut Playing<'a>, seat: Seat) {
        let steps = self.random.below(MOST_STEPS + 1);
        let table = banker.game.table();
        let goals = self.evaluator.goals(table, seat);
        if !goals.is_empty() && !self.random.one_in(ANY_DEALING_ODDS) {
            let goal = self.random.pick(&goals);
            let mut plan = Vec::new();
            self.evaluator.trial.clone_from(table);
            for _ in 0..steps {
                self.evaluator.advance(seat, goal, &mut plan);
            }
            for action in plan {
                banker.make(Move::Deal(seat, action));
            }
            return;
        }
        for _ in 0..steps {
            let mut moves = banker.game.moves();
            moves.retain(|m| matches!(m, Move::Deal(by, _) if *by == seat));
            if !moves.is_empty() {
                banker.make(self.random.pick(&moves));
            }
        }
    }
}

/// All that a seat has of one random group, or nothing. Groups that the `other`
/// seat has a share of are likelier.
fn random_parcel(
    table: &Table,
    random: &mut Random,
    seat: Seat,
    other: Seat,
) -> Squares {
    let player = &table.seats[seat];
    let shared = player.groups.and(table.seats[other].groups);
    let groups =
        random.pick(&[shared, shared, player.groups, Groups::default()]);
    let parcel = |group: Group| table.board.groups[group].set.and(player.land);
    let parcels = Vec::from_iter(groups.iter().map(parcel));
    if parcels.is_empty() { Squares::default() } else { random.pick(&parcels) }
}
