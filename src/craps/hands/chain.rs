//! A hand as a Markov chain over the point, taken from the table's own rules.

use dashu_ratio::RBig;

use crate::craps::table::{House, Layout, TableDice};
use crate::dice::SeededDice;
use crate::dice::pair::{Pair, WAYS};
use crate::sim::chain::{Chain, Chance, Numbering, Solver};

/// Lengths are listed until a longer hand is less likely than this.
const UNLISTED: f64 = 1e-6;

pub(super) struct LengthChances {
    pub exactly: f64,
    pub at_least: f64,
}

/// The states of a hand. It starts in state 0, the come-out.
pub(super) struct HandChain {
    /// By state and way: the next state, or `None` for the seven-out.
    steps: Vec<[Option<u8>; WAYS]>,
    dice: TableDice,
}

impl HandChain {
    pub fn of(house: &House) -> Self {
        let mut points = Numbering::of([0]);
        let mut steps = Vec::new();
        while let Some(&point) = points.states().get(steps.len()) {
            steps.push(Pair::ALL.map(|roll| {
                let mut layout = Layout { point, ..Layout::default() };
                let goes_on = !layout.roll(roll, house).seven_out;
                goes_on.then(|| points.number(layout.point) as u8)
            }));
        }
        Self { steps, dice: house.dice }
    }

    /// The lengths of so many `hands`, rolled one after another.
    pub fn roll_hands(&self, hands: usize, mut rng: SeededDice) -> Vec<usize> {
        let mut lengths = vec![0; hands];
        let (mut hand, mut state, mut rolls) = (0, 0, 0);
        while hand < hands {
            let next = self.steps[state][self.dice.way(&mut rng)];
            // No branch: the dice make the end of a hand unpredictable.
            lengths[hand] = rolls + 1;
            hand += usize::from(next.is_none());
            rolls = (rolls + 1) * usize::from(next.is_some());
            state = next.unwrap_or(0).into();
        }
        lengths
    }

    fn chain<C: Chance>(&self, chance: impl Fn(usize) -> C) -> Chain<C> {
        Chain::of(self.steps.iter().map(|steps| {
            (0..WAYS).map(|way| (steps[way].map(usize::from), chance(way)))
        }))
    }

    pub fn mean(&self) -> Option<RBig> {
        let chain = self.chain(|way| self.dice.chance(way));
        let rolls =
            Solver::of(&chain).values(&vec![RBig::ONE; self.steps.len()]);
        Some(rolls.ok()?.swap_remove(0))
    }

    /// The chances of each length from 1, at least `through` some length.
    pub fn chances(&self, through: usize) -> Vec<LengthChances> {
        let chain = self.chain(|way| self.dice.chance(way).to_f64().value());
        let mut unended = vec![1.0];
        let mut at_least = 1.0;
        let mut all = Vec::new();
        while all.len() < through || at_least >= UNLISTED {
            let ends =
                unended.iter().enumerate().map(|(at, p)| p * chain.ends(at));
            let exactly = ends.sum();
            unended = chain.advance(&unended, 0.0);
            all.push(LengthChances { exactly, at_least });
            // A sum keeps the digits of a slim chance, as subtraction would
            // not. It is skipped while no hand can end, to keep 1 exact.
            if exactly > 0.0 {
                at_least = unended.iter().sum();
            }
        }
        all
    }
}
