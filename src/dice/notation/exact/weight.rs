//! The two kinds of weight, which are counts of ways and floats, and the
//! budget of work that decides when an exact answer is too costly.

use dashu_base::{BitTest, Gcd};
use dashu_int::UBig;

use super::Weighted;
use crate::dice::limits::SHRINK;

/// Counts of ways may have this many bits: a little over 100 digits.
const BITS: usize = 340;
/// Floats below this are dropped, before they become slow subnormals.
const NEGLIGIBLE: f64 = 1e-300;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum TooLarge {
    #[error("it would take more than about two seconds of work")]
    Work,
    #[error("it has too many partial totals to hold")]
    Memory,
    #[error("the program has too many states to follow")]
    States,
    #[error("totals too rare to follow could outweigh the rest")]
    Tail,
    #[error("its fractions have too many digits")]
    Digits,
}

pub(in crate::dice::notation) type Result<T> = std::result::Result<T, TooLarge>;

/// The work left for solving, in multiply-adds of floats. It is a count and not
/// a clock, so that every machine gives the same answer.
pub(in crate::dice::notation) struct OddsBudget {
    pub remaining: u64,
    /// Runs of explosions less likely than this are left out.
    pub cutoff: f64,
}

impl OddsBudget {
    /// The most for one attempt at an answer: about two seconds.
    pub const ATTEMPT: u64 = 5_000_000_000 / SHRINK;
    /// The cost of sorting, hashing or copying one outcome.
    const VISIT_COST: u64 = 40;
    const MAX_OUTCOMES: u64 = 6_000_000;

    /// The usual `cutoff`, which leaves nine digits to any chance in a report.
    pub const CUTOFF: f64 = 1e-30;

    pub fn of(remaining: u64) -> Self {
        Self { remaining, cutoff: Self::CUTOFF }
    }

    pub fn multiply<W: Weight>(&mut self, times: u64) -> Result<()> {
        self.check_affordable::<W>(times)?;
        self.remaining -= times * W::COST;
        Ok(())
    }

    /// Gives up now if the multiply-adds that are sure to come would not fit.
    pub fn check_affordable<W: Weight>(&self, times: u64) -> Result<()> {
        let cost = times.saturating_mul(W::COST);
        if cost <= self.remaining { Ok(()) } else { Err(TooLarge::Work) }
    }

    pub fn visit(&mut self, outcomes: usize) -> Result<()> {
        self.multiply::<f64>((outcomes as u64).saturating_mul(Self::VISIT_COST))
    }

    pub fn check_size(length: u64) -> Result<usize> {
        if length > Self::MAX_OUTCOMES {
            return Err(TooLarge::Memory);
        }
        Ok(length as usize)
    }
}

/// How likely an outcome is, relative to its distribution's total. Floats
/// are kept as chances, so their total is always 1.
pub(in crate::dice::notation) trait Weight:
    Clone + Default + PartialEq
{
    /// The cost of one multiply-add, relative to that of floats.
    const COST: u64;

    fn share(ways: u64, of: u64) -> Self;
    fn one() -> Self {
        Self::share(1, 1)
    }
    fn is_negligible(&self) -> bool;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    /// A total raised to a power, unless that has too many digits. For floats
    /// it is always 1.
    fn power(&self, exponent: usize) -> Result<Self>;
    fn within_digits(&self) -> Result<Self> {
        self.power(1)
    }
    /// What to multiply each of two totals by to make them equal.
    fn balance(&self, other: &Self) -> (Self, Self);
    /// The least total that is a multiple of both.
    fn common_multiple(&self, other: &Self) -> Result<Self> {
        self.times(&self.balance(other).0).within_digits()
    }
    /// Divides some `weights` and their `total` by what they have in common, if
    /// they have grown long.
    fn reduce(_total: &mut Self, _weights: Vec<&mut Self>) {}
    fn chance(&self, total: &Self) -> f64;
    /// Fails for counts of ways, which cannot describe an endless roll.
    fn into_floats(_own: Weighted<Self>) -> Result<Weighted<f64>> {
        Err(TooLarge::Digits)
    }
    fn from_floats(_chances: Weighted<f64>) -> Result<Weighted<Self>> {
        Err(TooLarge::Digits)
    }

    /// Binomial factors for `dice` that each show a face of weight `hit`, or
    /// one of the `rest`. Gives the factors for exactly 0, 1, 2... hits below
    /// `enough`, with the other dice's faces still open, and the factor for
    /// `enough` or more hits, whatever the other dice show.
    fn hits(
        dice: usize,
        enough: usize,
        hit: &Self,
        rest: &Self,
    ) -> (Vec<Self>, Self);
}

impl Weight for f64 {
    const COST: u64 = 1;

    fn share(ways: u64, of: u64) -> Self {
        ways as f64 / of as f64
    }

    fn is_negligible(&self) -> bool {
        *self < NEGLIGIBLE
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn power(&self, _exponent: usize) -> Result<Self> {
        Ok(1.0)
    }

    fn balance(&self, _other: &Self) -> (Self, Self) {
        (1.0, 1.0)
    }

    fn chance(&self, _total: &Self) -> f64 {
        *self
    }

    fn into_floats(own: Weighted<f64>) -> Result<Weighted<f64>> {
        Ok(own)
    }

    fn from_floats(chances: Weighted<f64>) -> Result<Weighted<f64>> {
        Ok(chances)
    }

    fn hits(
        dice: usize,
        enough: usize,
        hit: &f64,
        rest: &f64,
    ) -> (Vec<f64>, f64) {
        if *rest == 0.0 {
            return (vec![0.0; enough], 1.0);
        }
        // In logarithms, as the first term underflows for many dice.
        let log_odds = libm::log(hit / rest);
        let mut log_term = -(dice as f64) * libm::log1p(hit / rest);
        let mut binomial = (0..=dice).map(|hits| {
            let term = libm::exp(log_term);
            log_term +=
                log_odds + libm::log((dice - hits) as f64 / (hits + 1) as f64);
            term
        });
        let fewer: Vec<f64> = binomial.by_ref().take(enough).collect();
        // Subtracting would lose a small remainder, so that is added up.
        let mut more = 1.0 - fewer.iter().sum::<f64>();
        if more < 0.5 {
            more = binomial.next().unwrap_or_default();
            let cutoff = more * f64::EPSILON / 16.0;
            more += binomial.take_while(|&term| term > cutoff).sum::<f64>();
        }
        (fewer, more)
    }
}

impl Weight for UBig {
    const COST: u64 = 100;

    fn share(ways: u64, _of: u64) -> Self {
        ways.into()
    }

    fn is_negligible(&self) -> bool {
        self.is_zero()
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn power(&self, exponent: usize) -> Result<Self> {
        let surely_more = (self.bit_len() - 1) * exponent > BITS;
        let power = (!surely_more).then(|| self.pow(exponent));
        power.filter(|power| power.bit_len() <= BITS).ok_or(TooLarge::Digits)
    }

    fn balance(&self, other: &Self) -> (Self, Self) {
        let common = self.gcd(other);
        (other / &common, self / &common)
    }

    fn reduce(total: &mut Self, weights: Vec<&mut Self>) {
        if total.bit_len() > u64::BITS as usize {
            let gcd = |all: Self, ways: &&mut Self| all.gcd(&**ways);
            let common = weights.iter().fold(total.clone(), gcd);
            for weight in weights.into_iter().chain([total]) {
                *weight /= &common;
            }
        }
    }

    fn chance(&self, total: &Self) -> f64 {
        self.to_f64().value() / total.to_f64().value()
    }

    fn hits(
        dice: usize,
        enough: usize,
        hit: &Self,
        rest: &Self,
    ) -> (Vec<Self>, Self) {
        let mut more = (hit + rest).pow(dice);
        let mut fewer = Vec::with_capacity(enough);
        let mut ways = Self::ONE;
        for hits in 0..enough {
            more -= &ways * rest.pow(dice - hits);
            let next = &ways * hit * (dice - hits) / (hits + 1);
            fewer.push(std::mem::replace(&mut ways, next));
        }
        (fewer, more)
    }
}
