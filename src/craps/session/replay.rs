//! Plays a strategy roll by roll, keeping a full account.

use crate::craps::strategy::SessionError;
use crate::craps::strategy::player::{Player, PlayerState};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::craps::table::layout::Rolled;
use crate::craps::table::wager::Wager;
use crate::dice::pair::Pair;

/// The account of one roll.
pub(crate) struct Turn {
    /// Counted from 1.
    pub number: u64,
    pub dice: Pair,
    /// The wagers that changed before the roll, each with its earlier stake.
    pub changes: Vec<(Wager, i64)>,
    /// The first bet that the cash fell short of.
    pub short: Option<Wager>,
    pub standing: Vec<Wager>,
    pub rolled: Rolled,
    pub point: u8,
    pub cash: i64,
    pub profit: i64,
}

/// A strategy being played with no limit, goal or ruin.
pub(crate) struct Replay<'a> {
    player: Player<'a>,
    state: PlayerState,
    cash: i64,
    rolls: u64,
    has_bet: bool,
    stake_notes: StakeNotes,
}

impl<'a> Replay<'a> {
    /// Before the first roll.
    pub fn new(player: Player<'a>) -> Self {
        Self {
            player,
            state: player.initial_state(),
            cash: player.bankroll,
            rolls: 0,
            has_bet: false,
            stake_notes: StakeNotes::default(),
        }
    }

    /// Bets, then rolls these dice.
    pub fn turn(&mut self, roll: Pair) -> Result<Turn, SessionError> {
        let Self { player, state, cash, rolls, has_bet, stake_notes } = self;
        *rolls += 1;
        let before = state.layout.clone();
        let betting = player
            .bet(state, cash, &mut |r| stake_notes.record(r, player.house))?;
        let standing = state.layout.wagers.clone();
        *has_bet |= !standing.is_empty();
        let down = (before.wagers.iter())
            .filter(|old| state.layout.stake(old.bet, old.number) == 0)
            .map(|old| Wager::new(old.bet, old.number, 0));
        let changes = (down.chain(standing.iter().copied()))
            .map(|wager| (wager, before.stake(wager.bet, wager.number)))
            .filter(|(wager, earlier)| wager.stake != *earlier)
            .collect();
        let rolled = player.roll(state, cash, roll)?;
        let point = state.layout.point;
        let profit = player.profit(state, *cash);
        player.check_profit(profit)?;

        Ok(Turn {
            number: *rolls,
            dice: roll,
            changes,
            short: betting.short,
            standing,
            rolled,
            point,
            cash: *cash,
            profit,
        })
    }

    /// The notes so far.
    pub fn notes(&self) -> Vec<String> {
        let source = &self.player.strategy.source;
        let mut notes = self.stake_notes.notes(source);
        if !self.has_bet {
            notes.push(format!(
                "{source} made no bet. Check each `when`, that odds have a \
                 flat bet, and the bankroll."
            ));
        }
        notes
    }
}
