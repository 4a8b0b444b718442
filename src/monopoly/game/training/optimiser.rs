//! Fits the network to samples, by Adam on batches drawn from the latest ones.

use crate::monopoly::game::Random;
use crate::monopoly::game::expert::network::{
    Inputs, Network, WEIGHTS, WinChances,
};

/// How many of the latest samples are kept.
const REPLAY_BUFFER: usize = 200_000;
/// The samples in one step.
const BATCH_SIZE: usize = 128;
/// How often a sample is drawn, on average.
const REPEATS: usize = 2;
/// The first weights lie within this much of 0.
const INITIAL_SPREAD: f32 = 0.2;
/// Adam's decay rates, for the mean gradient and for its mean square.
const BETAS: [f32; 2] = [0.9, 0.999];
/// Keeps Adam from dividing by 0.
const EPSILON: f32 = 1e-8;
/// Draws each weight toward 0, which makes the estimates smoother.
const WEIGHT_DECAY: f32 = 0.01;

/// A position, and the target chances for it.
pub(super) type Sample = (Inputs, WinChances);

/// Trains a network by Adam, with experience replay.
pub(super) struct Optimiser {
    pub network: Network,
    random: Random,
    samples: Vec<Sample>,
    seen: usize,
    /// Adam's running means of each weight's gradient, and of its square.
    moments: Vec<[f32; 2]>,
}

impl Optimiser {
    pub fn new(mut random: Random) -> Self {
        const STEPS: usize = 1000;
        let share = || random.below(2 * STEPS + 1) as f32 / STEPS as f32 - 1.0;
        let weights = std::iter::repeat_with(share).map(|s| s * INITIAL_SPREAD);
        Self {
            network: Network::new(weights),
            random,
            samples: Vec::new(),
            seen: 0,
            moments: vec![[0.0, 1.0]; WEIGHTS],
        }
    }

    /// Adds `samples` to the replay buffer, and takes a number of steps in
    /// proportion.
    pub fn learn(&mut self, samples: Vec<Sample>, rate: f32) {
        let steps = samples.len() * REPEATS / BATCH_SIZE;
        for sample in samples {
            match self.samples.get_mut(self.seen % REPLAY_BUFFER) {
                Some(oldest) => *oldest = sample,
                None => self.samples.push(sample),
            }
            self.seen += 1;
        }
        for _ in 0..steps {
            self.step(rate);
        }
    }

    /// Takes one step of Adam on a random batch.
    fn step(&mut self, rate: f32) {
        let mut gradients = [0.0; WEIGHTS];
        for _ in 0..BATCH_SIZE {
            let drawn = self.random.below(self.samples.len());
            let (inputs, target) = &self.samples[drawn];
            self.network.add_gradients(inputs, target, &mut gradients);
        }
        let weights = self.network.weights.iter_mut().zip(&mut self.moments);
        for ((weight, [mean, square]), gradient) in weights.zip(gradients) {
            // The small terms keep the means from the slow subnormal numbers.
            *mean += (1.0 - BETAS[0]) * (gradient + EPSILON - *mean);
            *square +=
                (1.0 - BETAS[1]) * (gradient * gradient + EPSILON - *square);
            *weight -= rate * (*mean / square.sqrt() + WEIGHT_DECAY * *weight);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::SeededDice;
    use crate::monopoly::game::expert::network::SEAT_INPUTS;
    use crate::monopoly::ids::Seat;

    #[test]
    #[ignore = "slow"]
    fn it_learns_how_often_the_stronger_of_two_wins() {
        let seats =
            vec![(Seat(0), [0.5; SEAT_INPUTS]), (Seat(1), [-0.5; SEAT_INPUTS])];
        let inputs = Inputs { seats, ..Inputs::default() };
        let sample = |game: usize| {
            let mut target = WinChances::default();
            target[usize::from(game.is_multiple_of(4))] = 1.0;
            (inputs.clone(), target)
        };
        let mut optimiser = Optimiser::new(Random(SeededDice::new(1)));
        for rate in [0.002, 0.001, 0.0003] {
            optimiser.learn((0..40 * BATCH_SIZE).map(sample).collect(), rate);
        }
        let chances = optimiser.network.chances(&inputs);
        assert!((chances[0] - 0.75).abs() < 0.06, "{chances:?}");
    }
}
