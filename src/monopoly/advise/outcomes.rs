//! Plays each game in every scenario on the same dice, and counts who won.

use super::{Scenario, Situation};
use crate::monopoly::game::{Listener, MOST_PLAYERS};
use crate::monopoly::play::WinChance;
use crate::monopoly::{BySeat, Seat};
use crate::sim::run::Run;
use crate::sim::tails::normal_tail;
use crate::sim::{Estimate, Observed, Trials, Z_95};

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
    /// Plays the games. A `listener` is shown each in free play, in order, and
    /// ends the run if it fails.
    pub fn of(
        position: &Situation,
        scenarios: &'a [Scenario],
        run: &Run,
        mut listener: Option<&mut (dyn Listener + Send)>,
    ) -> Self {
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
                let game = (run.seed, outcomes.games);
                outcomes.add(&winners);
                if let Some(listener) = &mut listener {
                    position.play_out(&Scenario::Free, game, &mut **listener);
                    if listener.has_failed() {
                        return Err(());
                    }
                }
            }
            Ok(outcomes.games)
        };
        // A listener that has failed keeps its own error.
        _ = run.try_blocks(|| play, merge);
        outcomes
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
            index.expect("the scenario was played")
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
        let mut differences = Vec::new();
        for (winner, row) in self.counts(scenario, base).iter().enumerate() {
            for (other, &games) in row.iter().enumerate() {
                differences
                    .push((score(Seat(winner)) - score(Seat(other)), games));
            }
        }
        Estimate::new(Some(paired_mean(&differences)), None::<f64>)
    }
}

/// The mean of some `differences` between two ways of playing the same games,
/// each with its count of games. The interval is Bonett and Price's, which adds
/// a game that went each way, and so holds where few games differ.
fn paired_mean(differences: &[(i64, u64)]) -> Observed {
    const ADDED: f64 = 2.0;
    let seen = || differences.iter().filter(|&&(_, games)| games > 0);
    let total = |power| {
        seen().map(|&(by, games)| by.pow(power) * games as i64).sum::<i64>()
    };
    let [played, sum, squares] = [0, 1, 2].map(|power| total(power) as f64);
    let games = played + ADDED;
    let centre = sum / games;
    let variance = (squares + ADDED) / games - centre * centre;
    let margin = Z_95 * (variance / games).sqrt();
    let reach = seen().map(|(by, _)| by.abs()).fold(1, i64::max) as f64;
    let interval =
        ((centre - margin).max(-reach), (centre + margin).min(reach));
    Observed { value: sum / played, interval: Some(interval) }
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
    use super::{paired_mean, widening};

    #[test]
    fn one_game_gains_at_most_a_whole_win() {
        assert_eq!(paired_mean(&[(1, 1)]).interval.unwrap().1, 1.0);
    }

    #[test]
    fn four_games_in_a_thousand_prove_nothing() {
        // By hand: (4 ± 1.96 × √(6 - 16/1002)) / 1002.
        let (low, high) = paired_mean(&[(1, 4), (0, 996)]).interval.unwrap();
        assert!((low + 0.000_793).abs() < 1e-6, "{low}");
        assert!((high - 0.008_777).abs() < 1e-6, "{high}");
    }

    #[test]
    fn five_intervals_at_once_are_each_of_99_percent() {
        assert_eq!(widening(1), 1.0);
        assert!((widening(5) - 2.576 / 1.96).abs() < 0.01);
    }
}
