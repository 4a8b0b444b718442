//! A session played by the rules themselves, with nothing remembered.

use super::engine::{Result, SessionEngine, Step};
use crate::craps::strategy::player::{Betting, Player, PlayerState};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::craps::table::layout::TakeDown;
use crate::dice::SeededDice;
use crate::dice::pair::Pair;

/// The engine that applies the strategy and the table's rules at each roll.
#[derive(Clone)]
pub(super) struct ReferenceEngine<'a> {
    player: Player<'a>,
    pub state: PlayerState,
    cash: i64,
}

impl<'a> ReferenceEngine<'a> {
    /// A player in any state, with that much `profit`.
    pub fn new(player: Player<'a>, state: PlayerState, profit: i64) -> Self {
        let cash = player.bankroll + profit - state.layout.chips();
        Self { player, state, cash }
    }

    /// Cash plus chips, less the bankroll.
    pub fn profit(&self) -> i64 {
        self.player.profit(&self.state, self.cash)
    }

    /// Makes the strategy's bets. Notes on them go to `stake_notes`, if given.
    pub fn bet(
        &mut self,
        mut stake_notes: Option<&mut StakeNotes>,
    ) -> Result<Betting> {
        let house = self.player.house;
        Ok(self.player.bet(
            &mut self.state,
            &mut self.cash,
            &mut |request| {
                if let Some(stake_notes) = &mut stake_notes {
                    stake_notes.record(request, house);
                }
            },
        )?)
    }

    /// Rolls these dice, and measures the gain from an earlier `profit`.
    pub fn roll(&mut self, profit: i64, roll: Pair) -> Result<Step> {
        let rolled = self.player.roll(&mut self.state, &mut self.cash, roll)?;
        let wagered = rolled.decisions.iter().map(|d| d.wager.stake).sum();
        Ok(Step {
            gain: self.profit() - profit,
            wagered,
            seven_out: rolled.seven_out,
        })
    }
}

impl SessionEngine for ReferenceEngine<'_> {
    fn turn(
        &mut self,
        profit: i64,
        dice: &mut SeededDice,
        stake_notes: &mut StakeNotes,
    ) -> Result<Option<Step>> {
        if self.bet(Some(stake_notes))?.ruined {
            Ok(None)
        } else {
            self.roll_out(profit, dice).map(Some)
        }
    }

    fn take_down(&mut self, which: TakeDown) -> Result<i64> {
        let before = self.profit();
        self.cash += self.state.layout.take_down(which, self.player.house);
        Ok(self.profit() - before)
    }

    fn tied_up(&self) -> i64 {
        self.state.layout.tied_up(self.player.house)
    }

    fn worth_needed(&mut self, _profit: i64) -> Result<Option<i64>> {
        let betting = self.clone().bet(None)?;
        let is_funded = betting.short.is_none() && !betting.ruined;
        Ok(is_funded.then(|| betting.needed + self.state.layout.chips()))
    }

    fn table_is_empty(&self) -> bool {
        self.state.layout.wagers.is_empty()
    }

    fn roll_out(&mut self, profit: i64, dice: &mut SeededDice) -> Result<Step> {
        self.roll(profit, self.player.house.dice.roll(dice))
    }

    fn is_ruined(&mut self, _profit: i64) -> Result<bool> {
        Ok(self.clone().bet(None)?.ruined)
    }
}
