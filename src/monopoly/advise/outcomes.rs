//! Plays each game from every start on the same dice, and counts who won.

use super::Situation;
use super::paired::Paired;
use super::playout::Scenario;
use crate::monopoly::game::MOST_PLAYERS;
use crate::monopoly::ids::{BySeat, Seat};
use crate::monopoly::play::summary::WinChance;
use crate::sim::run::Run;
use crate::sim::tails::normal_tail;
use crate::sim::{Estimate, Observed, Trials};

/// The games that a thread takes at a time, each played in every scenario.
const BLOCK_GAMES: u64 = 4;
/// Stands for the winner of a game that had none.
const NOBODY: Seat = Seat(MOST_PLAYERS);

/// Counts of games, by their winner in one scenario and then in another.
type WinnerCounts = [[u64; NOBODY.0 + 1]; NOBODY.0 + 1];

/// Who won the games in some scenarios. Only those scenarios may be asked
/// about.
pub(super) struct Outcomes<'a> {
    pub games: u64,
    scenarios: &'a [Scenario],
    counts: Vec<Vec<WinnerCounts>>,
}

impl<'a> Outcomes<'a> {
    /// Plays the games, and calls `on_game` with the number of each in order.
    /// An error from that ends the run.
    pub fn of<E: Send>(
        position: &Situation,
        scenarios: &'a [Scenario],
        run: &Run,
        mut on_game: impl FnMut(u64) -> Result<(), E> + Send,
    ) -> Result<Self, E> {
        let row = vec![WinnerCounts::default(); scenarios.len()];
        let counts = vec![row; scenarios.len()];
        let mut outcomes = Self { games: 0, scenarios, counts };
        let winners = |number| {
            let play =
                |scenario| position.play_out(scenario, (run.seed, number), ());
            Vec::from_iter(scenarios.iter().map(|s| play(s).unwrap_or(NOBODY)))
        };
        let play =
            |block| Vec::from_iter(run.span(block, BLOCK_GAMES).map(winners));
        let merge = |_, games: Vec<Vec<Seat>>| {
            for winners in games {
                on_game(outcomes.games)?;
                outcomes.add(&winners);
            }
            Ok(outcomes.games)
        };
        run.try_blocks(|| play, merge)?;
        Ok(outcomes)
    }

    fn add(&mut self, winners: &[Seat]) {
        self.games += 1;
        for (row, &winner) in self.counts.iter_mut().zip(winners) {
            for (counts, &other) in row.iter_mut().zip(winners) {
                counts[winner.0][other.0] += 1;
            }
        }
    }

    /// The games by their winners in two scenarios.
    fn counts(&self, first: &Scenario, second: &Scenario) -> &WinnerCounts {
        let index = |scenario| {
            let index =
                self.scenarios.iter().position(|known| known == scenario);
            index.expect("the start was played")
        };
        &self.counts[index(first)][index(second)]
    }

    /// How many games a seat won in a scenario.
    pub fn won(&self, scenario: &Scenario, seat: Seat) -> u64 {
        self.counts(scenario, scenario)[seat.0][seat.0]
    }

    fn share(&self, count: u64) -> Estimate {
        Estimate::new(Some(Trials::new(self.games).share(count)), None::<f64>)
    }

    pub fn wins(&self, scenario: &Scenario, seat: Seat) -> Estimate {
        self.share(self.won(scenario, seat))
    }

    pub fn finished(&self, scenario: &Scenario) -> Estimate {
        self.share(self.games - self.won(scenario, NOBODY))
    }

    pub fn chances(
        &self,
        scenario: &Scenario,
        names: &BySeat<String>,
    ) -> Vec<WinChance> {
        let chance = |seat: Seat| WinChance {
            name: names[seat].clone(),
            wins: self.wins(scenario, seat),
        };
        names.keys().map(chance).collect()
    }

    /// How much more often a seat won in a scenario than in a `base`, on the
    /// same dice.
    pub fn gain(
        &self,
        scenario: &Scenario,
        base: &Scenario,
        seat: Seat,
    ) -> Estimate {
        self.difference(scenario, base, |winner| i64::from(winner == seat))
    }

    /// As `gain`, against the scenario that won most of so many. Luck helped to
    /// pick that one, so the interval is widened by Bonferroni's correction.
    pub fn gain_over_best(
        &self,
        scenario: &Scenario,
        (best, scenarios): (&Scenario, usize),
        seat: Seat,
    ) -> Estimate {
        let mut gain = self.gain(scenario, best, seat);
        let Some(seen) = gain.simulated else { return gain };
        let widening = widening(scenarios.saturating_sub(1));
        let widen =
            |end: f64| (seen + (end - seen) * widening).clamp(-1.0, 1.0);
        (gain.low, gain.high) = (gain.low.map(widen), gain.high.map(widen));
        gain
    }

    /// By how much one seat's `gain` exceeds another's.
    pub fn lead(
        &self,
        scenario: &Scenario,
        base: &Scenario,
        [seat, other]: [Seat; 2],
    ) -> Estimate {
        self.difference(scenario, base, |winner| {
            i64::from(winner == seat) - i64::from(winner == other)
        })
    }

    /// The mean `score` of the winner in a scenario, less that in a `base`.
    fn difference(
        &self,
        scenario: &Scenario,
        base: &Scenario,
        score: impl Fn(Seat) -> i64,
    ) -> Estimate {
        if scenario == base {
            let nothing = Observed::within(0.0, Some(0.0));
            return Estimate::new(Some(nothing), None::<f64>);
        }
        let mut paired = Paired::default();
        for (winner, row) in self.counts(scenario, base).iter().enumerate() {
            for (other, &games) in row.iter().enumerate() {
                paired.add(score(Seat(winner)) - score(Seat(other)), games);
            }
        }
        Estimate::new(Some(paired.observed()), None::<f64>)
    }
}

/// Whether the whole interval of a difference is above 0.
pub(crate) fn is_clear_gain(difference: &Estimate) -> bool {
    difference.low.is_some_and(|low| low > 0.0)
}

/// Whether the whole interval of a difference is below 0.
pub(crate) fn is_clear_loss(difference: &Estimate) -> bool {
    difference.high.is_some_and(|high| high < 0.0)
}

/// Bonferroni's correction: how many times as wide so many 95% intervals must
/// be for all of them to hold at once.
fn widening(intervals: usize) -> f64 {
    const USUAL_SCORE: f64 = 1.96;
    let tail = normal_tail(USUAL_SCORE) / intervals.max(1) as f64;
    let factors = (100..).map(|percent| f64::from(percent) / 100.0);
    let too_narrow = |factor: &f64| normal_tail(USUAL_SCORE * factor) > tail;
    factors.take_while(too_narrow).last().map_or(1.0, |factor| factor + 0.01)
}

#[cfg(test)]
mod tests {
    use super::widening;

    #[test]
    fn five_intervals_at_once_are_each_of_99_percent() {
        assert_eq!(widening(1), 1.0);
        assert!((widening(5) - 2.576 / 1.96).abs() < 0.01);
    }
}
