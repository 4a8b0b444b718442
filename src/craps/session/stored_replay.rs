//! A replay that can be gone through again, in constant memory.
//!
//! A report opens with the result, and must not break off at a bad roll. So
//! the dice are played once to check them, and kept at a byte a roll.

use std::cell::RefCell;
use std::io::{BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::replay::{Departure, Replay, ReplayedRoll};
use crate::craps::profit_path::{ProfitPath, ProfitSpan};
use crate::craps::{Bettor, SessionError};
use crate::dice::pair::Pair;
use crate::sim::run::Run;
use crate::text::Diagnostic;

const ROLLS_IN_MEMORY: usize = 1 << 20;
const FACE_BITS: u32 = 4;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error(transparent)]
    Dice(#[from] Diagnostic),
    #[error("cannot keep the rolls in a temporary file: {0}")]
    Storage(#[from] std::io::Error),
}

type Result<T, E = ReplayError> = std::result::Result<T, E>;

pub(crate) struct StoredReplay<'a> {
    pub player: &'a Bettor<'a>,
    may_stop: bool,
    dice: RefCell<SpooledTempFile>,
    pub departure: Option<Departure>,
    pub path: ProfitPath,
    pub notes: Vec<String>,
}

impl<'a> StoredReplay<'a> {
    /// Plays what `shooter` throws, until the player leaves, or the dice or
    /// the run come to an end.
    pub fn record(
        player: &'a Bettor<'a>,
        may_stop: bool,
        run: &Run,
        mut shooter: impl FnMut() -> Result<Option<Pair>, Diagnostic>,
    ) -> Result<Self> {
        let mut dice = SpooledTempFile::new(ROLLS_IN_MEMORY);
        let mut writer = BufWriter::new(&mut dice);
        let mut replay = Replay::new(player, may_stop);
        let mut path = ProfitPath::default();
        let mut rolls = 0;
        let mut profit = 0;
        while run.continues(rolls)
            && replay.departure().is_none()
            && let Some(roll) = shooter()?
        {
            let turn = replay.turn(roll)?;
            path.extend(ProfitSpan::of_step(turn.profit - profit));
            rolls = turn.number;
            profit = turn.profit;
            let byte = roll.0[0] << FACE_BITS | roll.0[1];
            writer.write_all(&[byte])?;
        }
        writer.flush()?;
        drop(writer);
        let departure = replay.departure();
        let notes = replay.notes();
        Ok(Self { player, may_stop, dice: dice.into(), departure, path, notes })
    }

    /// Every roll again, from the first. Only one pass can be under way.
    pub fn turns(&self) -> Result<impl Iterator<Item = Result<ReplayedRoll>>> {
        self.dice.borrow_mut().rewind()?;
        let mut replay = Replay::new(self.player, self.may_stop);
        Ok(BufReader::new(self).bytes().map(move |byte| {
            let byte = byte?;
            let faces = [byte >> FACE_BITS, byte % (1 << FACE_BITS)];
            Ok(replay.turn(Pair(faces))?)
        }))
    }
}

impl Read for &StoredReplay<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        self.dice.borrow_mut().read(bytes)
    }
}
