//! A session played by the rules themselves, with nothing remembered.

use super::Result;
use super::{SessionEngine, Step};
use crate::craps::strategy::player::{Betting, Player, PlayerState};
use crate::craps::strategy::stake_notes::StakeNotes;
use crate::dice::SeededDice;
use crate::dice::pair::Pair;

/// A player in a seat, with cash.
#[derive(Clone)]
pub(super) struct ReferenceEngine<'a> {
    player: Player<'a>,
    pub seat: PlayerState,
    cash: i64,
}

impl<'a> ReferenceEngine<'a> {
    /// A player in any seat, with that much `profit`.
    pub fn new(player: Player<'a>, seat: PlayerState, profit: i64) -> Self {
        let cash = player.bankroll + profit - seat.layout.chips();
        Self { player, seat, cash }
    }

    /// Cash plus chips, less the bankroll.
    pub fn profit(&self) -> i64 {
        self.player.profit(&self.seat, self.cash)
    }

    /// Makes the strategy's bets. With no `stake_notes` to keep, it is a trial.
    pub fn bet(
        &mut self,
        mut stake_notes: Option<&mut StakeNotes>,
    ) -> Result<Betting> {
        let house = self.player.house;
        Ok(self.player.bet(&mut self.seat, &mut self.cash, &mut |request| {
            if let Some(stake_notes) = &mut stake_notes {
                stake_notes.hear(request, house);
            }
        })?)
    }

    /// Rolls these dice, and measures the gain from an earlier `profit`.
    pub fn roll(&mut self, profit: i64, roll: Pair) -> Result<Step> {
        let rolled = self.player.roll(&mut self.seat, &mut self.cash, roll)?;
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

    fn take_down(&mut self) -> Result<i64> {
        let before = self.profit();
        self.cash += self.seat.layout.take_down(self.player.house);
        Ok(self.profit() - before)
    }

    fn is_bare(&self) -> bool {
        self.seat.layout.wagers.is_empty()
    }

    fn roll_out(&mut self, profit: i64, dice: &mut SeededDice) -> Result<Step> {
        self.roll(profit, dice.pair())
    }

    fn is_ruined(&mut self, _profit: i64) -> Result<bool> {
        Ok(self.clone().bet(None)?.ruined)
    }
}
