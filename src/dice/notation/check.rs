//! Finds the totals that an expression can make, and refuses one that could
//! never end, divide by zero, overflow or pass a limit.

use super::tree::{Die, Node, Pool};
use super::values::Values;
use crate::dice::limits;
use crate::sim::integers::extent;
use crate::text::operators::Operator;
use crate::text::words::commas;

/// Pairs of values tried before settling for ranges; a fraction of a second.
const WORK: u64 = 5_000_000;
/// Explosions less likely than this are not counted against the limits.
const NEGLIGIBLE: f64 = 1e-13;
const OVERFLOW: &str = "this may overflow: totals must stay within ±9.2e18";

/// Why an expression cannot be rolled, and where.
pub(super) struct CheckError {
    pub place: usize,
    pub cause: String,
}

/// The totals of an expression, and the dice thrown in an average roll.
pub(super) fn check(tree: &Node) -> Result<(Totals, u64), CheckError> {
    let mut checker = Checker { work: WORK, dice: 0, throws: 0.0 };
    let totals = checker.node(tree)?;
    Ok((totals, checker.throws.ceil() as u64))
}

/// Totals, and whether explosions can go on below and above them.
pub(super) struct Totals {
    pub values: Values,
    pub below: bool,
    pub above: bool,
}

impl Totals {
    /// Totals with no explosion.
    fn closed(values: Values) -> Self {
        Self { values, below: false, above: false }
    }

    /// Whether it can be under zero.
    fn can_be_negative(&self) -> bool {
        self.below || self.values.low() < 0
    }

    /// Whether it can be over zero.
    fn can_be_positive(&self) -> bool {
        self.above || self.values.high() > 0
    }

    /// Whether it can be zero, or may explode its way there.
    fn can_be_zero(&self) -> bool {
        self.values.contains(0)
            || self.above && self.values.high() < 0
            || self.below && self.values.low() > 0
    }

    /// Whether it is endless below and above, once multiplied by `other`.
    fn scaled(&self, other: &Self) -> (bool, bool) {
        (
            self.below && other.can_be_positive()
                || self.above && other.can_be_negative(),
            self.above && other.can_be_positive()
                || self.below && other.can_be_negative(),
        )
    }
}

/// What is left of the work, and the dice met so far.
struct Checker {
    work: u64,
    dice: i64,
    throws: f64,
}

impl Checker {
    /// The totals of any part.
    fn node(&mut self, node: &Node) -> Result<Totals, CheckError> {
        let (place, totals) = match node {
            Node::Number(n) => return Ok(Totals::closed(Values::of([*n]))),
            Node::Dice(pool) => {
                let count = self.node(&pool.count)?;
                (pool.place, self.pool(pool, &count))
            }
            Node::Binary { operator, sides, place } => {
                let left = self.node(&sides[0])?;
                let right = self.node(&sides[1])?;
                (*place, self.binary(&left, *operator, &right))
            }
            _ => todo!(),
        };
        let checked = totals.and_then(|totals| {
            let fits = totals.values.count() <= limits::TOTALS;
            require(fits, || past_limit(limits::TOTALS, "distinct totals"))?;
            Ok(totals)
        });
        checked.map_err(|cause| CheckError { place, cause })
    }

    /// The totals of an operator's result.
    fn binary(
        &mut self,
        a: &Totals,
        operator: Operator,
        b: &Totals,
    ) -> Result<Totals, String> {
        let (below, above) = match operator {
            Operator::Add => (a.below || b.below, a.above || b.above),
            Operator::Subtract => (a.below || b.above, a.above || b.below),
            Operator::Min => (a.below || b.below, a.above && b.above),
            Operator::Max => (a.below && b.below, a.above || b.above),
            Operator::Compare(_) => {
                if a.below || a.above || b.below || b.above {
                    return Ok(Totals::closed(Values::of([0, 1])));
                }
                (false, false)
            }
            Operator::Multiply => {
                let (a_below, a_above) = a.scaled(b);
                let (b_below, b_above) = b.scaled(a);
                (a_below || b_below, a_above || b_above)
            }
            Operator::DivideDown | Operator::DivideUp | Operator::Remainder => {
                let cause =
                    "this may divide by zero. Try max(1, x) below the line.";
                require(!b.can_be_zero(), || cause.into())?;
                a.scaled(b)
            }
        };
        let values = a.values.combine(operator, &b.values, &mut self.work);
        Ok(Totals { values: values.ok_or(OVERFLOW)?, below, above })
    }

    /// The totals of a pool of `count` dice.
    fn pool(&mut self, pool: &Pool, count: &Totals) -> Result<Totals, String> {
        require(!count.can_be_negative(), || {
            "this may be a negative number of dice. Try max(0, x) as the \
             count."
                .into()
        })?;
        let most = count.values.high();
        self.dice = self.dice.saturating_add(most);
        let fits = self.dice <= limits::DICE;
        require(fits, || past_limit(limits::DICE, "dice in a roll"))?;
        let mut scores = if let Some(sides) = unaltered_sides(pool) {
            self.throw(most as f64)?;
            Values::among(1..=sides)
        } else {
            let die = DieStats::of(pool)?;
            self.throw(most as f64 * die.throws / (1.0 - die.explodes))?;
            if pool.explosion.is_some() {
                return exploding(pool, &die, count).ok_or(OVERFLOW.into());
            }
            Values::of(die.faces.iter().map(|&f| pool.score(pool.bounded(f))))
        };
        scores.tight = count.values.tight;
        let mut counts: Vec<_> =
            count.values.iter().map(|dice| kept(pool, dice)).collect();
        counts.dedup();
        let values = scores.sums(&counts, &mut self.work).ok_or(OVERFLOW)?;
        Ok(open_ended(values, count.above && keeps_growing(pool)))
    }

    /// Counts so many more dice thrown in an average roll.
    fn throw(&mut self, dice: f64) -> Result<(), String> {
        self.throws += dice;
        require(self.throws <= limits::THROWS, || {
            past_limit(limits::THROWS, "dice thrown in an average roll")
        })
    }
}

/// The sides of numbered dice that score as they fall, and so need not be
/// checked a face at a time.
fn unaltered_sides(pool: &Pool) -> Option<i64> {
    let Die::Numbered(sides) = pool.die else { return None };
    pool.scores_as_thrown().then_some(sides.into())
}

/// How one die of a pool behaves.
struct DieStats {
    /// The faces that can stand after rerolls, ascending.
    faces: Vec<i64>,
    /// The average throws until one stands.
    throws: f64,
    /// The chance that it then explodes.
    explodes: f64,
}

impl DieStats {
    /// Works out the figures for a pool. Refuses a reroll or explosion that
    /// never happens, or never ends.
    fn of(pool: &Pool) -> Result<Self, String> {
        let mut tests = pool.reroll.iter().flat_map(|reroll| &reroll.on);
        let met = tests.all(|t| pool.die.faces().any(|f| t.passes(f)));
        require(met, || "no face meets this reroll. Check its number.".into())?;
        let rerolls = |f| pool.reroll.as_ref().is_some_and(|r| r.takes(f));
        let once = pool.reroll.as_ref().is_some_and(|reroll| reroll.once);
        let faces: Vec<_> =
            pool.die.faces().filter(|&f| once || !rerolls(f)).collect();
        let endless = |what| {
            format!("every face {what}, so it would never end. Spare one face.")
        };
        require(!faces.is_empty(), || endless("is rerolled"))?;
        let exploding = faces.iter().filter(|&&f| pool.explodes_on(f)).count();
        require(exploding < faces.len(), || endless("explodes"))?;
        require(exploding > 0 || pool.explosion.is_none(), || {
            "no face meets this explosion. Check its number.".into()
        })?;
        let sides = f64::from(pool.die.sides());
        let share = |test: &dyn Fn(i64) -> bool| {
            pool.die.faces().filter(|&face| test(face)).count() as f64 / sides
        };
        let mut explodes = exploding as f64 / faces.len() as f64;
        let mut throws = sides / faces.len() as f64;
        if once {
            let again = share(&rerolls);
            let first = share(&|face| !rerolls(face) && pool.explodes_on(face));
            explodes = first + again * explodes;
            throws = 1.0 + again;
        }
        Ok(Self { faces, throws, explodes })
    }
}

/// A range that holds all but the remotest totals of an exploding pool.
fn exploding(pool: &Pool, die: &DieStats, count: &Totals) -> Option<Totals> {
    let fewest = count.values.low();
    let most = count.values.high();
    let extra = likely_explosions(most as f64, die.explodes);
    let compounds = pool.compounds();
    let counts = pool.success.is_some();
    let dice = if !compounds {
        kept(pool, most + extra)
    } else if counts {
        kept(pool, most)
    } else {
        kept(pool, most) + extra
    };
    let endless =
        if compounds { !counts || count.above } else { keeps_growing(pool) };
    let scores = die.faces.iter().map(|&face| pool.score(pool.bounded(face)));
    let (low, high) = if compounds && counts {
        (-i64::from(pool.failure.is_some()), 1)
    } else {
        extent(scores).into_inner()
    };
    let fewest = kept(pool, fewest);
    let ends = [(low, fewest), (low, dice), (high, fewest), (high, dice)];
    let ends: Option<Vec<_>> =
        ends.iter().map(|(score, dice)| score.checked_mul(*dice)).collect();
    Some(open_ended(Values::among(extent(ends?)), endless))
}

/// Totals that, if `endless`, go on away from zero.
fn open_ended(values: Values, endless: bool) -> Totals {
    let below = endless && values.low() < 0;
    let above = endless && values.high() > 0;
    Totals { values, below, above }
}

/// More explosions than this among so many `dice` are remote, by Chernoff's
/// bound on the negative binomial.
fn likely_explosions(dice: f64, chance: f64) -> i64 {
    let exponent = |extra: f64| {
        let thrown = dice + extra;
        extra * libm::log(extra / thrown / chance)
            + dice * libm::log(dice / thrown / (1.0 - chance))
    };
    let mut extra = (dice * chance / (1.0 - chance)).ceil();
    while dice > 0.0 && exponent(extra) < -libm::log(NEGLIGIBLE) {
        extra += 1.0;
    }
    extra as i64
}

/// How many of so many `dice` the pool keeps.
fn kept(pool: &Pool, dice: i64) -> i64 {
    pool.selections.iter().fold(dice as usize, |n, s| s.leaves(n)) as i64
}

/// Whether the number of dice kept has no limit as more are thrown.
fn keeps_growing(pool: &Pool) -> bool {
    pool.selections.iter().all(|selection| !selection.keeps)
}

/// Refuses unless `holds`.
fn require(holds: bool, cause: impl Fn() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

/// The cause of a refusal at a limit.
fn past_limit(limit: impl ToString, of: &str) -> String {
    format!("this is past the limit of {} {of}", commas(limit))
}
