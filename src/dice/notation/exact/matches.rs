//! The size of the largest matching set among fair dice, as in the birthday
//! problem. Equal faces are taken together by doubling, so that a die with
//! hundreds of them costs little more than a d6.

use super::{OddsBudget, Result, Solved, Weight, Weighted};

/// For a set of faces and a size, by the number of dice that show those faces:
/// the weight that every face comes up fewer times than the size, and the
/// weight that the most frequent comes up exactly that often.
type Ways<W> = Vec<[W; 2]>;

/// The size of the largest matching set among `dice` like `die`, which must be
/// uniform.
pub(super) fn largest_set<W: Weight>(
    die: &Weighted<W>,
    dice: usize,
    budget: &mut OddsBudget,
) -> Solved<W> {
    let (faces, weight) = (die.weights.len(), &die.weights[0].1);
    let total = die.total.power(dice)?;
    let doublings = u64::from(faces.ilog2());
    budget.check_affordable::<W>((dice as u64).pow(3) * doublings)?;
    let binomials = pascal(dice);
    let mut powers = vec![W::one()];
    for count in 0..dice {
        powers.push(powers[count].times(weight));
    }
    let mut weights = Vec::new();
    for size in dice.div_ceil(faces)..=dice {
        let mut one = vec![[W::default(), W::default()]; size + 1];
        for (count, ways) in one.iter_mut().enumerate() {
            ways[usize::from(count == size)] = powers[count].clone();
        }
        let mut all = one.clone();
        for bit in (0..doublings).rev() {
            all = together(&all, &all, &binomials, budget)?;
            if faces >> bit & 1 == 1 {
                all = together(&all, &one, &binomials, budget)?;
            }
        }
        weights.push((size as i64, std::mem::take(&mut all[dice][1])));
    }
    Ok(Weighted::new(weights, total))
}

fn pascal<W: Weight>(rows: usize) -> Vec<Vec<W>> {
    let mut triangle = vec![vec![W::one()]];
    for above in 0..rows {
        let mut row = triangle[above].clone();
        row.push(W::default());
        for (sum, left) in row[1..].iter_mut().zip(&triangle[above]) {
            sum.add(left);
        }
        triangle.push(row);
    }
    triangle
}

/// The ways of two disjoint sets of faces together: a binomial convolution.
fn together<W: Weight>(
    first: &Ways<W>,
    second: &Ways<W>,
    binomials: &[Vec<W>],
    budget: &mut OddsBudget,
) -> Result<Ways<W>> {
    let length = (first.len() + second.len() - 1).min(binomials.len());
    budget.multiply::<W>(2 * (first.len() * second.len()) as u64)?;
    let mut both = vec![[W::default(), W::default()]; length];
    for (count, [under, just]) in first.iter().enumerate() {
        let mut either = under.clone();
        either.add(just);
        for (sum, [other_under, other_just]) in (count..length).zip(second) {
            let orders = &binomials[sum][count];
            let mut reaches = either.times(other_just);
            reaches.add(&just.times(other_under));
            both[sum][0].add(&under.times(other_under).times(orders));
            both[sum][1].add(&reaches.times(orders));
        }
    }
    Ok(both)
}
