//! The work that an exact answer may take. It is counted and not timed, so
//! that every machine gives the same report.

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Unsolved {
    #[error("it has too many states to work out in about a second")]
    TooLarge,
    /// The chain may never end or, for a long run, may settle in more than one
    /// way.
    #[error("it may never end")]
    Endless,
}

/// The work that an exact answer may still take. One unit is about the time of
/// an addition within an array.
#[derive(Clone, Debug)]
pub(crate) struct Budget(u64);

impl Budget {
    /// The work of following one move of a chain.
    pub const MOVE: u64 = 5;
    /// The work of finding and keeping one state, besides its moves. It is set
    /// high enough to bound a chain's memory too.
    pub const STATE: u64 = 5000;
    /// The work of keeping one move or one term of an equation.
    pub const TERM: u64 = 200;
    /// About a second of work.
    const WHOLE: u64 = 4_000_000_000;

    pub fn new() -> Self {
        Self(Self::WHOLE)
    }

    /// The budget of an answer whose steps are `times` slower than usual.
    pub fn slowed(times: u64) -> Self {
        Self(Self::WHOLE / times)
    }

    /// No limit, for a chain whose size the rules bound.
    pub fn unlimited() -> Self {
        Self(u64::MAX)
    }

    /// Counts `work` as done, or fails if it passes the budget.
    pub fn spend(&mut self, work: u64) -> Result<(), Unsolved> {
        self.foresee(work)?;
        self.0 -= work;
        Ok(())
    }

    /// Fails now if `work` that is sure to come would pass the budget.
    pub fn foresee(&self, work: u64) -> Result<(), Unsolved> {
        if work > self.0 { Err(Unsolved::TooLarge) } else { Ok(()) }
    }

    pub fn left(&self) -> u64 {
        self.0
    }
}
