//! Times whole commands, as a user waits for them.

use anyhow::Result;

use crate::timing::{SCRATCH, best, dicesim, heading, output, seconds, time};

/// A command that takes more seconds than this is timed only once.
const LONG: f64 = 1.0;
/// The rows of the file of recorded dice.
const RECORDED_ROLLS: usize = 1_000_000;

/// `@` stands for a folder that may be written to.
const COMMANDS: [&str; 29] = [
    "roll",
    "roll --plot @rolls.png",
    "roll 1000d6 --rounds 100k",
    "roll 40d20kh10 --rounds 500k",
    "roll 100d100kh50 --exact",
    "roll 'matches(nd365) >= 2' --for n=5..60:5",
    "roll --dice @million_rolls.csv",
    "roll --exact --file dice/games/shut_the_box.dice",
    "roll --exact --file dice/games/farkle_turn.dice",
    "roll --exact --file dice/games/pig_for_two.dice",
    "roll --exact --file dice/games/yahtzee.dice",
    "craps",
    "craps --plot @profit.png",
    "craps edges",
    "craps hands --hands 10M",
    "craps session iron-cross",
    "craps session three-point-dolly",
    "craps session fire=5",
    "craps bankroll three-point-molly --hours 4",
    "craps goal --bankroll 1000 --target 2000",
    "craps goal --bankroll 5000 --target 10000 --table-max 5",
    "monopoly",
    "monopoly --plot @squares.png",
    "monopoly returns",
    "monopoly next --from boardwalk --turns 8",
    "monopoly play",
    "monopoly play --games 1000 --threads 1",
    "monopoly play --players trader,trader,trader,trader",
    "monopoly advise monopoly/positions/early_jail.toml",
];

/// Prints a row for each command.
pub fn table() -> Result<()> {
    let mut dice = dicesim::dice::SeededDice::new(1);
    let totals = dicesim::dice::roll_dice(RECORDED_ROLLS, &mut dice)?.totals();
    let rows = String::from_iter(totals.iter().map(|t| format!("{t}\n")));
    std::fs::write(format!("{SCRATCH}/million_rolls.csv"), rows)?;
    let folder = format!("{}/", shlex::try_quote(SCRATCH)?);
    heading(&["Command", "Time"]);
    for command in COMMANDS {
        let line = command.replace('@', &folder);
        let run = || seconds(|| output(&mut dicesim(&line)?));
        let mut least = run()?;
        if least < LONG {
            least = best(|| Ok(vec![run()?]))?[0];
        }
        println!("| `{}` | {} |", command.replace('@', ""), time(least));
    }
    Ok(())
}
