//! The same loops for other dice.

use std::hint::black_box;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// A histogram of a roll; the last count holds all higher totals too.
fn histogram(roll: impl Fn(&mut StdRng) -> u32) -> f64 {
    const ROUNDS: u32 = 10_000_000;
    const HIGHEST: u32 = 127;
    let rng = &mut StdRng::seed_from_u64(1);
    let mut counts = [0_u64; HIGHEST as usize + 1];
    for _ in 0..ROUNDS {
        counts[roll(rng).min(HIGHEST) as usize] += 1;
    }
    black_box(counts);
    ROUNDS.into()
}

/// The sum of so many six-sided dice.
fn d6s(count: u32, rng: &mut StdRng) -> u32 {
    (0..count).map(|_| rng.random_range(1..=6_u32)).sum()
}

/// `8d6`.
pub fn eight_dice() -> f64 {
    histogram(|rng| d6s(8, rng))
}

/// `2d6ro1`.
pub fn rerolled() -> f64 {
    let die = |rng: &mut StdRng| match d6s(1, rng) {
        1 => d6s(1, rng),
        face => face,
    };
    histogram(|rng| die(rng) + die(rng))
}

/// `3d6!`.
pub fn exploding() -> f64 {
    let die = |rng: &mut StdRng| {
        let mut total = 0;
        loop {
            let face = d6s(1, rng);
            total += face;
            if face < 6 {
                return total;
            }
        }
    };
    histogram(|rng| die(rng) + die(rng) + die(rng))
}

/// `10d10cs>=8`.
pub fn successes() -> f64 {
    histogram(|rng| {
        (0..10).map(|_| u32::from(rng.random_range(1..=10_u32) >= 8)).sum()
    })
}

/// An attack at +5 on armour class 15, whose 20 doubles the dice.
pub fn attack() -> f64 {
    histogram(|rng| match rng.random_range(1..=20_u32) {
        20 => d6s(4, rng) + 3,
        10.. => d6s(2, rng) + 3,
        _ => 0,
    })
}

/// A turn of Pig that holds at 20.
pub fn pig() -> f64 {
    histogram(|rng| {
        let mut points = 0;
        while points < 20 {
            match d6s(1, rng) {
                1 => return 0,
                face => points += face,
            }
        }
        points
    })
}

/// Whether ten attacking armies take ten in Risk.
pub fn risk() -> f64 {
    let hand = |dice: usize, rng: &mut StdRng| {
        let mut hand = [0; 3];
        hand[..dice].fill_with(|| d6s(1, rng));
        hand.sort_unstable_by(|a, b| b.cmp(a));
        hand
    };
    histogram(|rng| {
        let (mut attackers, mut defenders) = (10, 10);
        while attackers > 0 && defenders > 0 {
            let red = hand(attackers.min(3), rng);
            let white = hand(defenders.min(2), rng);
            let fights = attackers.min(defenders).min(2);
            let wins = (0..fights).filter(|&n| red[n] > white[n]).count();
            attackers -= fights - wins;
            defenders -= wins;
        }
        (defenders == 0).into()
    })
}
