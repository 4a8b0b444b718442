//! The exact outcome of a session: the chance of each seat and profit,
//! carried forward roll by roll.

use std::ops::Range;

use super::cache::{Edge, Placed, StepCache};
use super::{EngineError, Result};
use super::{Plan, SessionEngine};
use crate::craps::strategy::player::Player;
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::dice::pair::WAYS;
use crate::sim::markov::Numbering;

/// The seats that a session may visit.
const SESSION_SEATS: usize = 8000;
/// The positions that a session may visit.
const POSITIONS: usize = 300_000;
/// The work allowed, in moves of probability: about a second.
const WORK: u64 = 500_000_000;
/// The work of finding one position's moves, besides its formulas.
const POSITION_WORK: u64 = 600;
/// Probability below this is dropped. All of it together stays below 1e-15.
const PRUNE_BELOW: f64 = 1e-24;
/// The sum is done when this little has yet to end.
const UNENDED: f64 = 1e-18;

/// The exact outcome of a session.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    pub profit: f64,
    pub ahead: f64,
    pub ruined: f64,
}

/// Where a session can be, apart from the number of rolls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    seat: u32,
    profit: i64,
    /// Counted only where they are limited.
    shooters: u32,
    /// Whether it has stopped, and is rolling out.
    leaving: bool,
}

/// What follows a position.
#[derive(Clone)]
enum Transitions {
    Unknown,
    /// These of the moves.
    Moves(Range<u32>),
    Over {
        ruined: bool,
    },
}

/// Carries the probability of each position forward, roll by roll.
pub(super) struct ForwardSolver<'a> {
    player: Player<'a>,
    plan: &'a Plan,
    cache: StepCache<'a>,
    positions: Numbering<Position>,
    futures: Vec<Transitions>,
    /// A position, and in how many ways of the dice it follows.
    moves: Vec<(u32, u32)>,
    pub stake_notes: StakeNotes,
    work: u64,
}

impl<'a> ForwardSolver<'a> {
    /// Before the first roll.
    pub fn new(player: Player<'a>, plan: &'a Plan) -> Self {
        let room = player.strategy.affordable(SESSION_SEATS);
        let start =
            Position { seat: 0, profit: 0, shooters: 0, leaving: false };
        Self {
            player,
            plan,
            cache: StepCache::new(player, *plan, room),
            positions: Numbering::of([start]),
            futures: vec![Transitions::Unknown],
            moves: Vec::new(),
            stake_notes: StakeNotes::default(),
            work: 0,
        }
    }

    /// Runs until next to no session is unended, or the work runs out.
    pub fn outcome(&mut self) -> Result<Outcome> {
        let (mut outcome, mut chances, mut rolls) =
            (Outcome::default(), vec![1.0], 0);
        while chances.iter().sum::<f64>() > UNENDED {
            if rolls == self.plan.rolls {
                chances = self.stop_all(&chances)?;
            }
            chances = self.advance(&chances, &mut outcome)?;
            rolls += 1;
            self.foresee(&chances, rolls)?;
        }
        let (ahead, ruined) = (outcome.ahead.min(1.0), outcome.ruined.min(1.0));
        Ok(Outcome { ahead, ruined, ..outcome })
    }

    /// Gives up early if the rolls that are sure to come cost too much.
    fn foresee(&self, chances: &[f64], rolls: u64) -> Result<()> {
        /// Sessions that mostly outlast some rolls leave more than dust
        /// after this many times as many.
        const LINGER: u64 = 10;
        let most_go_on = 2.0 * chances.iter().sum::<f64>() > 1.0;
        let to_come = self.plan.rolls.saturating_sub(rolls).min(LINGER * rolls);
        let each = (2 * chances.len() + self.moves.len()) as u64;
        if !(!most_go_on || self.work + each * to_come <= WORK) {
            return Err(EngineError::TooLarge);
        }
        Ok(())
    }

    /// The chances one roll on. Sessions that are over go into `outcome`.
    fn advance(
        &mut self,
        chances: &[f64],
        outcome: &mut Outcome,
    ) -> Result<Vec<f64>> {
        /// The work of a roll at which nothing moves.
        const ROLL_WORK: u64 = 100;
        self.spend(2 * chances.len() as u64 + ROLL_WORK)?;
        let (mut next, mut ended) =
            (vec![0.0; chances.len()], Outcome::default());
        for (place, &chance) in
            chances.iter().enumerate().filter(|c| *c.1 > PRUNE_BELOW)
        {
            if let Transitions::Unknown = self.futures[place] {
                self.futures[place] =
                    self.future(self.positions.states()[place])?;
                next.resize(self.futures.len(), 0.0);
            }
            if let Transitions::Moves(Range { start, end }) =
                self.futures[place]
            {
                self.work += u64::from(end - start);
                let each = chance / WAYS as f64;
                for &(to, ways) in &self.moves[start as usize..end as usize] {
                    next[to as usize] += each * f64::from(ways);
                }
            } else if let Transitions::Over { ruined } = self.futures[place] {
                let profit = self.positions.states()[place].profit;
                ended.profit += chance * profit as f64;
                ended.ahead += chance * f64::from(profit > 0);
                ended.ruined += chance * f64::from(ruined);
            }
        }
        outcome.profit += ended.profit;
        outcome.ahead += ended.ahead;
        outcome.ruined += ended.ruined;
        Ok(next)
    }

    /// The chances once every session has reached its limit of rolls.
    fn stop_all(&mut self, chances: &[f64]) -> Result<Vec<f64>> {
        let mut stopped = Vec::new();
        for (place, &chance) in
            chances.iter().enumerate().filter(|c| *c.1 > PRUNE_BELOW)
        {
            let to = self.stop(self.positions.states()[place])?;
            stopped.resize(self.futures.len(), 0.0);
            stopped[to as usize] += chance;
        }
        Ok(stopped)
    }

    /// The position once bets are taken down.
    fn stop(&mut self, from: Position) -> Result<u32> {
        self.cache.at = from.seat;
        let profit = from.profit + self.cache.take_down()?;
        self.number(Position {
            seat: self.cache.at,
            profit,
            shooters: 0,
            leaving: true,
        })
    }

    /// Works out what follows a position, as the driver would play it.
    fn future(&mut self, from: Position) -> Result<Transitions> {
        let rolled = if self.player.strategy.counts_money {
            self.cache.rolls.len()
        } else {
            1
        };
        self.spend(
            (POSITION_WORK + 10 * self.player.strategy.terms as u64)
                * rolled as u64,
        )?;
        self.player.check_profit(from.profit)?;
        self.cache.at = from.seat;
        if from.leaving && self.cache.is_bare() {
            return Ok(Transitions::Over {
                ruined: self.cache.is_ruined(from.profit)?,
            });
        }
        let start = self.moves.len();
        let betting = match self.plan.stop(from.profit, 0, from.shooters.into())
        {
            _ if from.leaving => {
                Some(Placed { seat: from.seat, ..Placed::default() })
            }
            Some(_) => None,
            None => self.cache.bet(
                from.seat,
                from.profit,
                Some(&mut self.stake_notes),
            )?,
        };
        match betting {
            Some(Placed { seat, commission: paid, .. }) => self
                .roll(Position { seat, profit: from.profit - paid, ..from })?,
            None => {
                let to = self.stop(from)?;
                self.moves.push((to, WAYS as u32));
            }
        }
        Ok(Transitions::Moves(start as u32..self.moves.len() as u32))
    }

    /// Adds the moves of a position whose bets are made.
    fn roll(&mut self, from: Position) -> Result<()> {
        let counted = !from.leaving && self.plan.shooters < u64::MAX;
        let row: Vec<Edge> =
            self.cache.standing(from.seat, from.profit)?.to_vec();
        let start = self.moves.len();
        for (column, edge) in row.iter().enumerate() {
            let shooters = from.shooters + u32::from(counted && edge.seven_out);
            let profit = from.profit + edge.gain;
            let to = self.number(Position {
                seat: edge.next,
                profit,
                shooters,
                ..from
            })?;
            let ways = self.cache.rolls[column].1;
            match self.moves[start..].iter_mut().find(|known| known.0 == to) {
                Some(known) => known.1 += ways,
                None => self.moves.push((to, ways)),
            }
        }
        Ok(())
    }

    /// A position's number.
    fn number(&mut self, position: Position) -> Result<u32> {
        let number = self.positions.number(position);
        self.futures
            .resize(self.positions.states().len(), Transitions::Unknown);
        if number >= POSITIONS {
            return Err(EngineError::TooLarge);
        }
        Ok(number as u32)
    }

    /// Counts work, and gives up past the allowance.
    fn spend(&mut self, work: u64) -> Result<()> {
        self.work += work;
        if self.work > WORK {
            return Err(EngineError::TooLarge);
        }
        Ok(())
    }
}
