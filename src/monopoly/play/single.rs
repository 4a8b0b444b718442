//! One whole game, for a caller who wants no statistics.

use super::question::PlayQuestion;
use super::story::Story;
use crate::monopoly::{RuleSet, Style};
use crate::text::Result;

/// Plays one whole game, with the `players` seated in order and the rule
/// set's starting cash. After 1,000 rounds it is given up, with no winner
/// unless the richest wins. It is the first game that this `seed` gives.
///
/// ```
/// use dicesim::monopoly::{RuleSet, Style, play_game};
///
/// let mut rules = RuleSet::built_in("official")?;
/// rules.house.jackpot = true;
/// let thrifty = Style::from_toml("reserve = 500")?;
/// let players = [Style::built_in("trader")?, thrifty];
/// let game = play_game(&rules, &players, 7)?;
/// match game.winner {
///     Some(seat) => println!("{} won.", players[seat].name),
///     None => println!("Nobody won in {} rounds.", game.rounds),
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If there are too few or too many players, one of them skips a group that
/// the board lacks, or the board has no houses.
pub fn play_game(
    rules: &RuleSet,
    players: &[Style],
    seed: u64,
) -> Result<Story> {
    let question = PlayQuestion::new(rules.clone(), players.to_vec(), 1);
    Story::of(&question, seed)
}
