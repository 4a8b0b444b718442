//! The rent that the coming turn may cost, exactly and by simulation. Cash is
//! no object, and cards are drawn with replacement.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Situation;
use crate::dice::seeded::NEVER_FAIL;
use crate::dice::{DiceSource, SeededDice};
use crate::monopoly::rules::{JailPolicy, Rent, Throw, Token};
use crate::monopoly::walk::{RollChain, Walker};
use crate::monopoly::{RuleSet, Square};
use crate::sim::chain::{Explorer, Solver};
use crate::sim::run::Run;
use crate::sim::{Estimate, MIN_OBSERVATIONS, Moments, Trials};
use crate::text::Result;

/// How often the turn is simulated. Turns cost little beside whole games.
const TURNS: u64 = 100_000;
/// The turns played in a block.
const BLOCK_TURNS: u64 = 1 << 12;

/// The rent that the coming turn may cost, if it is taken in one way.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TurnRisk {
    /// `roll`, or in Jail `pay` or `stay`.
    pub choice: &'static str,
    /// The mean rent that the turn costs.
    pub rent: Estimate,
    /// The chance that it costs any.
    pub pays_rent: Estimate,
}

struct NextTurn<'a> {
    position: &'a Situation<'a>,
    /// The rules, with this way of leaving Jail.
    rules: RuleSet,
}

pub(super) fn risks(
    position: &Situation,
    run: Option<&Run>,
) -> Result<Vec<TurnRisk>> {
    let ways: &[_] = match position.token().jailed {
        Some(_) => &[("pay", JailPolicy::Pay), ("stay", JailPolicy::Stay)],
        None => &[("roll", JailPolicy::Pay)],
    };
    let mut risks = Vec::new();
    for &(choice, leaving) in ways {
        let rules = RuleSet { leaving, ..position.rules().clone() };
        risks.push(NextTurn { position, rules }.risk(choice, run)?);
    }
    Ok(risks)
}

impl NextTurn<'_> {
    fn risk(
        &self,
        choice: &'static str,
        run: Option<&Run>,
    ) -> Result<TurnRisk> {
        let (mean, chance) = self.exact()?;
        let mut observed = None;
        let mut share = None;
        if let Some(run) = run {
            // These turns stay out of the progress bar, which counts games.
            let turns = Run { count: TURNS, watcher: &(), ..*run };
            let rents = self.simulate(&turns);
            let paid = rents.range(1..).map(|(_, turns)| turns).sum();
            share = Some(Trials::new(rents.values().sum()).share(paid));
            let weights = rents.iter().map(|(&r, &n)| (r as f64, n as f64));
            let moments = Moments::of(weights);
            let mut rent = moments.observed(moments.seen());
            // A handful of rents says nothing reliable about their spread.
            rent.interval = rent.interval.filter(|_| paid >= MIN_OBSERVATIONS);
            observed = Some(rent);
        }
        Ok(TurnRisk {
            choice,
            rent: Estimate::new(observed, Some(mean)),
            pays_rent: Estimate::new(share, Some(chance)),
        })
    }

    /// The mean rent and the chance of any, from the absorbing chain of the
    /// rolls in one turn.
    fn exact(&self) -> Result<(f64, f64)> {
        let chain = RollChain::new(&self.rules, &[self.position.token()])?;
        // By state: the rent of the next roll, and its chance to be the first.
        let mut owed = Vec::new();
        let roll = |&(from, has_paid): &(Token, bool)| {
            let (mut mean, mut first) = (0.0, 0.0);
            let mut next = Vec::new();
            for (throw, landing, chance) in chain.landings(from) {
                let to = landing.token;
                let dice = match landing.rent {
                    Rent::DiceTimes(_) => chain.mean_throw(),
                    _ => throw.total as f64,
                };
                let rent = self.mean_rent(to.square, landing.rent, dice);
                mean += chance * rent;
                first += if rent > 0.0 && !has_paid { chance } else { 0.0 };
                let goes_on = chain.rolls_again(from, throw, to);
                let state = (to, has_paid || rent > 0.0);
                next.push((goes_on.then_some(state), chance));
            }
            owed.push((mean, first));
            next
        };
        let turn = Explorer::whole([(self.position.token(), false)], roll);
        let visits = Solver::of(&turn.chain).visits(0);
        let visits = visits.expect("two dice are not always a double");
        let rolls = || visits.iter().zip(&owed);
        let mean = rolls().map(|(visits, owed)| visits * owed.0).sum();
        let pays: f64 = rolls().map(|(visits, owed)| visits * owed.1).sum();
        Ok((mean, pays.min(1.0)))
    }

    /// What the advised player would owe on a square, on these `terms`.
    fn rent_due(&self, square: Square, terms: Rent, throw: usize) -> i64 {
        let Situation { table, seat, .. } = self.position;
        let landlord = table.landlord(square, *seat);
        landlord.map_or(0, |_| table.rent_due(square, terms, throw as i64))
    }

    /// Rent is linear in the throw, so the mean rent is the rent at the mean of
    /// the `dice`.
    fn mean_rent(&self, square: Square, rent: Rent, dice: f64) -> f64 {
        let at = |total| self.rent_due(square, rent, total) as f64;
        at(0) + (at(1) - at(0)) * dice
    }

    /// How many turns cost each amount.
    fn simulate(&self, run: &Run) -> BTreeMap<i64, u64> {
        let mut turns = BTreeMap::new();
        let play = |block| {
            let mut dice = SeededDice::stream(run.seed, block);
            let span = run.span(block, BLOCK_TURNS);
            Vec::from_iter(span.map(|_| self.play(&mut dice)))
        };
        run.blocks(
            || play,
            |block, rents| {
                for rent in rents {
                    *turns.entry(rent).or_default() += 1;
                }
                run.span(block, BLOCK_TURNS).end
            },
        );
        turns
    }

    /// Rolls the turn once, and returns all the rent that it costs.
    fn play(&self, dice: &mut SeededDice) -> i64 {
        let mut walker = Walker::new(&self.rules, self.position.token());
        let mut owed = 0;
        loop {
            walker.roll(dice).expect(NEVER_FAIL);
            let rent = match walker.cards.last() {
                Some(&(deck, card)) => self.rules.deck(deck).cards[card].rent,
                None => Rent::Usual,
            };
            if let Rent::DiceTimes(_) = rent {
                let faces = &mut walker.faces;
                dice.throw(self.rules.sides, faces).expect(NEVER_FAIL);
            }
            let total = Throw::of(&walker.faces).total;
            owed += self.rent_due(walker.token.square, rent, total);
            if !walker.rolls_again {
                return owed;
            }
        }
    }
}
