//! Times one plain loop, and prints how many things it does in a second.
//! The benchmark builds this apart, so that it runs at its best.

mod dice;
mod games;

use std::time::Instant;

fn main() -> Result<(), &'static str> {
    let job: fn() -> f64 = match std::env::args().nth(1).as_deref() {
        Some("two_dice") => games::two_dice,
        Some("four_keep_three") => games::four_keep_three,
        Some("craps") => games::craps,
        Some("monopoly") => games::monopoly,
        Some("eight_dice") => dice::eight_dice,
        Some("rerolled") => dice::rerolled,
        Some("exploding") => dice::exploding,
        Some("successes") => dice::successes,
        Some("attack") => dice::attack,
        Some("risk") => dice::risk,
        Some("pig") => dice::pig,
        _ => return Err("name a loop, such as two_dice"),
    };
    let start = Instant::now();
    let things = job();
    println!("{}", things / start.elapsed().as_secs_f64());
    Ok(())
}
