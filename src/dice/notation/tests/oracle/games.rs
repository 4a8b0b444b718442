//! Games, against the best of all that can follow each choice.

use super::interpreter::Offer;
use super::{GameTree, assert_close, check_each, texts};
use crate::dice::notation::exact::ExactOdds;
use crate::dice::notation::plan::{ChoicePoint, Held, Position};
use crate::dice::notation::{Expression, Reading};

/// Gives the worth of a choice from those of its options.
type Player<'a> = &'a dyn Fn(&Offer, Vec<f64>) -> f64;

impl GameTree {
    /// The mean `worth` of the result, where a `player` makes every choice.
    fn mean(&self, player: Player, worth: &dyn Fn(i64) -> f64) -> f64 {
        let means = |next: &[Self]| {
            Vec::from_iter(next.iter().map(|tree| tree.mean(player, worth)))
        };
        match self {
            Self::Result(result) => worth(*result),
            Self::Die(next) => {
                means(next).iter().sum::<f64>() / next.len() as f64
            }
            Self::Choice(offer, next) => player(offer, means(next)),
            Self::Discarded | Self::Fault | Self::Cut => unreachable!(),
        }
    }
}

fn perfect(minimizes: bool) -> impl Fn(&Offer, Vec<f64>) -> f64 {
    move |offer, means| {
        let best =
            if offer.is_rival == minimizes { f64::max } else { f64::min };
        means.into_iter().reduce(best).unwrap()
    }
}

/// Some `members`, as a pool if `like` is one and otherwise as their total.
fn held(members: &[i64], like: &Held) -> Held {
    match like {
        Held::Number(_) => Held::Number(members.iter().sum()),
        Held::Members(_) => Held::Members(members.to_vec()),
    }
}

/// The position of an `offer`, and which of its options a `plan` takes.
fn look_up(plan: &[ChoicePoint], offer: &Offer) -> Option<(Position, usize)> {
    let point = plan.iter().find(|point| point.name == offer.name).unwrap();
    let kinds = point.picks.keys().next().unwrap();
    let mut values = Vec::new();
    for (name, like) in point.names.iter().zip(kinds) {
        values.push((name.clone(), held(offer.seen.get(name)?, like)));
    }
    let state = Vec::from_iter(values.iter().map(|value| value.1.clone()));
    let choice = &point.picks[&state].choice;
    let pick =
        offer.options.iter().position(|own| held(own, choice) == *choice);
    Some((Position { choice: Some(offer.name.clone()), values }, pick.unwrap()))
}

/// Checks that a game has the `right` mean, and gives its plan.
fn assert_solved(text: &str, minimizes: bool, right: f64) -> Vec<ChoicePoint> {
    let reading = Reading { minimizes, ..Reading::default() };
    let game = Expression::parse_as(text, reading).expect(text);
    assert_close(game.solved_mean().expect(text), right, text);
    if let Ok(odds) = ExactOdds::of(&game) {
        assert_close(odds.mean().value, right, text);
    }
    game.best_play().unwrap().choices().unwrap()
}

/// Checks that the answer for the position of an `offer` has the `means` of its
/// options, with the choice of the `plan` first.
fn assert_answered(
    (text, reading): (&str, Reading),
    plan: &[ChoicePoint],
    offer: &Offer,
    means: &[f64],
) {
    let (mut position, pick) = look_up(plan, offer).unwrap();
    for tally in position.answer(text, reading).expect(text).tallies_from_zero {
        let so_far = Held::Number(offer.seen[&tally][0]);
        position.values.push((tally, so_far));
    }
    let found = position.answer(text, reading).expect(text).options;
    let case = format!("{text} at {position}");
    assert_eq!(found.len(), means.len(), "{case}");
    let first = &found[0].0;
    assert_eq!(*first, held(&offer.options[pick], first), "{case}");
    for (option, &right) in offer.options.iter().zip(means) {
        let same = found.iter().find(|own| own.0 == held(option, first));
        assert_close(same.expect(&case).1, right, &case);
    }
}

/// The mean, the plan and the answers for some positions are right.
fn plays_alike(text: &str) -> bool {
    let tree = GameTree::of(text).filter(|tree| tree.cut() == 0.0);
    let Some(tree) = tree else { return false };
    if tree.has_fault() {
        assert!(Expression::parse(text).is_err(), "accepted: {text}");
        return true;
    }
    let choices = tree.all(1.0).into_iter().filter_map(|node| match node.0 {
        GameTree::Choice(offer, next) => Some((offer, next)),
        _ => None,
    });
    let choices = Vec::from_iter(choices);
    for minimizes in [false, true] {
        let best =
            |tree: &GameTree| tree.mean(&perfect(minimizes), &|x| x as f64);
        let plan = assert_solved(text, minimizes, best(&tree));
        // A state may hold something with no name, such as the rest of a loop.
        if choices.iter().any(|choice| look_up(&plan, choice.0).is_none()) {
            continue;
        }
        let obedient = |offer: &Offer, means: Vec<f64>| {
            let taken = means[look_up(&plan, offer).unwrap().1];
            assert_close(taken, perfect(minimizes)(offer, means), text);
            taken
        };
        assert_close(tree.mean(&obedient, &|x| x as f64), best(&tree), text);
        let reading = Reading { minimizes, ..Reading::default() };
        for (offer, next) in choices.iter().step_by(choices.len() / 3 + 1) {
            let means = Vec::from_iter(next.iter().map(best));
            assert_answered((text, reading), &plan, offer, &means);
        }
    }
    true
}

/// Whether a `lap` leaves nothing behind but `a`, and something added to `t`.
fn is_additive(lap: &str) -> bool {
    let rest = lap.replace("t = t + ", "");
    !rest
        .split([' ', ',', ';', '(', ')'])
        .any(|word| word == "t" || word == "u")
}

/// A game that repeats a `lap` has the mean to which its laps converge.
fn repeats_alike(lap: &str) -> bool {
    if !is_additive(lap) {
        return false;
    }
    let start = |a| format!("let a = {a}; let t = 0; let u = 1;");
    let once = |a| GameTree::of(&format!("{} {lap} 5 * t + a", start(a)));
    let is_sound = |lap: &GameTree| !lap.has_fault() && lap.cut() == 0.0;
    let laps = (0..3).map(|a| once(a).filter(is_sound));
    let Some(laps) = laps.collect::<Option<Vec<_>>>() else { return false };
    let text = format!("{} while a < 3 do {lap} end; t + 4 * a", start(0));
    for minimizes in [false, true] {
        let mut means = [0.0, 0.0, 0.0, 12.0, 16.0];
        // A lap ends the game a third of the time at least.
        for a in (0..3).cycle().take(3 * 70) {
            let worth = |x: i64| {
                x.div_euclid(5) as f64 + means[x.rem_euclid(5) as usize]
            };
            means[a] = laps[a].mean(&perfect(minimizes), &worth);
        }
        assert_solved(&text, minimizes, means[0]);
    }
    true
}

#[test]
fn games_agree_with_the_best_of_every_option() {
    check_each(100, texts::game, plays_alike);
}

#[test]
fn games_with_cycles_agree_with_repeated_laps() {
    check_each(20, texts::lap, repeats_alike);
}

#[test]
#[ignore = "slow"]
fn many_more_games_agree() {
    check_each(600, texts::game, plays_alike);
    check_each(100, texts::lap, repeats_alike);
}
