//! Whether recorded dice look fair, in plain words.

use crate::dice::simulation::Summary;
use crate::sim::{ALPHA, FEWEST_EXPECTED, Fit, UNFAIR_BELOW};
use crate::text::words::{commas, counted, decimal, decimals_for, percent};

/// The verdict in a sentence.
pub(super) fn verdict(summary: &Summary, rounds: u64) -> String {
    let rolls = counted(rounds, "roll");
    match summary.fit().map(|fit| fit.p_value) {
        None if summary.odds.is_err() => {
            format!(
                "These {rolls} cannot be tested for fairness without exact \
                 odds."
            )
        }
        None => format!(
            "With only {rolls} there is no telling whether the dice are fair."
        ),
        Some(..UNFAIR_BELOW) => {
            format!("Over {rolls}, these dice do not look fair.")
        }
        Some(..ALPHA) => format!(
            "Over {rolls}, these dice look suspicious: they may not be fair."
        ),
        Some(_) => format!("Over {rolls}, these dice look fair."),
    }
}

/// The evidence, and the bias that the test could have missed.
pub(super) fn evidence(summary: &Summary) -> Option<String> {
    let chances = summary.odds.as_ref().ok()?.chances().iter().copied();
    let (_, chance) = chances.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let Some(fit) = summary.fit() else {
        let enough = FEWEST_EXPECTED * summary.values.len().max(2) as f64;
        let advice = format!(
            "So few could miss any bias. Try {} rolls or more.",
            decimal(enough, 0)
        );
        return (chance < 1.0).then_some(advice);
    };
    let Fit { chi_square, degrees_of_freedom, p_value, could_miss } = fit;
    let mut evidence = format!(
        "Fair dice stray this far from the expected counts in {} of such tests \
         (chi-square {}, degrees of freedom {}).",
        percent(p_value.max(f64::MIN_POSITIVE), 1),
        decimal(chi_square, 2),
        commas(degrees_of_freedom),
    );
    if let Some(bias) = could_miss {
        let decimals = decimals_for(100.0 * (bias.probability - chance), 2);
        evidence += &format!(
            " This many rolls could miss a bias: {} would have to come up {} \
             of the time, not {}, to be caught in four tests out of five.",
            commas(bias.value),
            percent(bias.probability, decimals),
            percent(chance, decimals)
        );
    }
    Some(evidence)
}
