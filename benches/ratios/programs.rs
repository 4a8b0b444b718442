//! Times dice programs: rolled beside plain loops, and solved beside icepool
//! and beside a plain walk.

use anyhow::Result;
use dicesim::dice::Expression;

use crate::exact::waits;
use crate::peers::Peers;
use crate::row::{self, Floor};
use crate::{MILLISECOND, best, plain, rate, rate_of};

/// The programs that the tests also solve.
const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/dice");

/// Each program, its rounds, and its plain loop.
const ROLLED: [(&str, &str, &str); 3] = [
    ("craps", "200M", "craps"),
    ("risk", "10M", "risk"),
    ("best_pig", "200M", "pig"),
];

/// Each program, and the job of peers.py that answers the same question.
const RACES: [(&str, &str); 10] = [
    ("programs/risk", "Risk"),
    ("programs/streak", "the streak"),
    ("programs/coupons", "the coupons"),
    ("pools/messy_critical", "messy_critical"),
    ("pools/point_buy", "point_buy"),
    ("pools/cancelled_faces", "cancelled_faces"),
    ("pools/sets_and_runs", "sets_and_runs"),
    ("pools/two_best", "two_best"),
    ("games/widest_set", "widest_set"),
    ("games/cancelling", "cancelling"),
];

/// Each game with its options, and the most of the time of ten million plain
/// laps that it may take.
const GAMES: [(&str, f64); 9] = [
    ("yahtzee.dice", 30.0),
    ("yahtzee.dice --when boxes={5,9,11,12},hand={2,3,4,5,5},throw=2", 0.33),
    ("pig_for_two.dice", 6.0),
    ("cancelling.dice", 4.0),
    ("pig_fewest_turns.dice --minimize", 1.0),
    ("shut_the_box.dice", 1.0),
    ("farkle_turn.dice", 1.0),
    ("the_chase.dice", 1.0),
    ("different_faces.dice", 1.0),
];

/// Prints a row for each program that is rolled on one thread.
pub fn beside_plain_loops() -> Result<()> {
    for (name, rounds, job) in ROLLED {
        let file = format!("{DATA}/programs/{name}.dice");
        let arguments =
            format!("roll --file {file} --rounds {rounds} --threads 1");
        let rates = best(|| {
            Ok(vec![rate_of(&arguments, "", "/rounds")?, plain::rate(job)?])
        })?;
        let floor = Some(Floor::AtLeast(0.5));
        let job = format!("{name}.dice rounds");
        row::rates(&job, rates[0], ("plain loop", rates[1]), floor);
    }
    Ok(())
}

/// Solutions a millisecond of a program, within this process, as icepool is
/// timed once it is imported.
fn solutions(program: &str) -> Result<f64> {
    rate(|| {
        Expression::parse(program)?.distribution()?;
        Ok(MILLISECOND)
    })
}

/// Prints a row for each race, and one for a large battle of Risk.
pub fn beside_icepool() -> Result<()> {
    let peers = Peers::install()?;
    let text = |name| std::fs::read_to_string(format!("{DATA}/{name}.dice"));
    for (name, job) in RACES {
        let program = text(name)?;
        let rates = best(|| {
            Ok(vec![solutions(&program)?, MILLISECOND / peers.figure(job)?])
        })?;
        let [own, theirs] = [1.0 / rates[0], 1.0 / rates[1]];
        row::beside(
            &format!("{name}.dice, solved"),
            &format!("{own:.2} ms"),
            &format!("icepool, {theirs:.1} ms"),
            theirs / own,
            Some(Floor::AtLeast(1.0)),
        );
    }
    let battle = text("programs/risk")?.replace("= 10;", "= 100;");
    let own = 1.0 / best(|| Ok(vec![solutions(&battle)?]))?[0];
    row::alone("Risk at 100 against 100", &format!("{own:.0} ms"));
    Ok(())
}

/// Prints the time to the report of each whole game.
pub fn games() -> Result<()> {
    let command = |game| format!("roll --exact --file {DATA}/games/{game}");
    waits(GAMES.map(|(game, most)| (game, command(game), most)))
}
