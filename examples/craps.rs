//! The first classroom exercise: roll two dice, play craps, and plot both.
//!
//! `cargo run --example craps` writes rolls.png and profit.png.

use dicesim::craps::{
    RoundOne, game_session, later_round, play_game, round_one,
};
use dicesim::dice::{SeededDice, roll_dice};
use dicesim::plot::{profit_plot, round_hist};

const WIN: &[u8] = &[7, 11];
const LOSE: &[u8] = &[2, 3, 12];
const LATER_LOSE: u8 = 7;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let dice = &mut SeededDice::random();

    println!("Ten rounds: {}", roll_dice(10, dice)?);
    round_hist(&roll_dice(1000, dice)?).save("rolls.png")?;

    let first = round_one(WIN, LOSE, dice)?;
    println!("A first round: {first}");
    if let RoundOne::Point(point) = first {
        println!("The next: {}", later_round(point, LATER_LOSE, dice)?);
    }

    let game = play_game(WIN, LOSE, LATER_LOSE, dice)?;
    println!("A whole game: {} in round {}", game.outcome, game.rounds);

    let profits = game_session(1000, WIN, LOSE, LATER_LOSE, dice);
    println!("The profit of 1,000 games: {}", profits[999]);
    profit_plot(&profits).save("profit.png")?;
    Ok(())
}
