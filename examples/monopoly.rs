//! The second classroom exercise: where does a token land in 1,000 laps?
//!
//! `cargo run --example monopoly` writes squares.png.

use dicesim::dice::SeededDice;
use dicesim::monopoly::{RuleSet, walk};
use dicesim::plot::board_plot;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = RuleSet::built_in("basic")?;
    let landings = walk(1000, &rules, &mut SeededDice::random())?;

    println!("{:24} {:>9} {:>6}", "Square", "simulated", "exact");
    for (square, name) in rules.square_names().iter().enumerate() {
        let share = landings.counts()[square] as f64 / landings.rolls() as f64;
        let exact = rules.landing_chance(square).unwrap_or_default();
        println!("{name:24} {:8.2}% {:5.2}%", 100.0 * share, 100.0 * exact);
    }

    board_plot(&landings, &rules).save("squares.png")?;
    Ok(())
}
