//! The note on the same dice compared twice, as if they were one roll.

use super::describe::in_words;
use super::tree::{Die, Members, Node, Pool, Selection, Test};
use crate::text::operators::{Comparison, Operator};
use crate::text::words::joined;

/// The note, if the tree tests the same unnamed dice twice.
pub(super) fn note(tree: &Node) -> Option<String> {
    let mut uses = Vec::new();
    gather(tree, Context::default(), &mut uses);
    let mut pairs = uses.iter().enumerate().flat_map(|(index, first)| {
        uses[index + 1..].iter().map(move |second| (first, second))
    });
    let (first, second) = pairs.find(|(a, b)| a.repeats(b))?;
    let kept = typed_kept(first.pool);
    let (dice, way) = if kept == typed_kept(second.pool) {
        (format!("{}{kept}", first.dice), "write x in each place")
    } else {
        (first.dice.clone(), "use highest(x), lowest(x) or count(x >= 5)")
    };
    Some(format!(
        "Each {dice} here is a fresh roll. To use one roll twice, begin with \
         `let x = {dice};` and {way}."
    ))
}

/// Where in the tree a part stands.
#[derive(Clone, Default)]
struct Context<'a> {
    /// The nearest comparison that it is in, or else function of a pool.
    test: Option<&'a Node>,
    /// The function that it is the pool of.
    query: Option<&'a Node>,
    /// The place of the `repeat` or `until` that rolls it again and again.
    repeater: Option<usize>,
    /// The place of each `if` that it is in, and whether after `then`.
    branches: Vec<(usize, bool)>,
}

/// Dice that are tested.
struct Use<'a> {
    pool: &'a Pool,
    /// In notation, before any are dropped or counted.
    dice: String,
    /// What is taken from them, unless it is just their total.
    view: Option<String>,
    context: Context<'a>,
}

impl Use<'_> {
    /// Whether both may be meant as one roll. Two sides of a contest are not.
    fn repeats(&self, other: &Self) -> bool {
        let own = &self.context;
        let others = &other.context;
        let is_either_or = own.branches.iter().any(|&(place, is_then)| {
            others.branches.contains(&(place, !is_then))
        });
        let tests = own.test.zip(others.test);
        let is_one_test = tests.is_some_and(|(a, b)| std::ptr::eq(a, b));
        let views = self.view.as_ref().zip(other.view.as_ref());
        self.dice == other.dice
            && own.repeater == others.repeater
            && !is_either_or
            && (!is_one_test || views.is_some_and(|(a, b)| a != b))
    }
}

/// Adds the tested dice within a part to `uses`.
fn gather<'a>(
    node: &'a Node,
    mut context: Context<'a>,
    uses: &mut Vec<Use<'a>>,
) {
    match node {
        Node::Dice(pool) if context.test.is_some() => {
            let is_total = pool.selections.is_empty() && pool.success.is_none();
            let view = context.query.or((!is_total).then_some(node));
            let view = view.map(in_words);
            let found = |dice| Use { pool, dice, view, context };
            return uses.extend(typed_dice(pool).map(found));
        }
        Node::Binary { operator: Operator::Compare(_), .. } | Node::In(_) => {
            context.test = Some(node);
        }
        Node::Query(_) => context.test = context.test.or(Some(node)),
        _ => {}
    }
    for child in node.children() {
        gather(child, within(node, child, context.clone()), uses);
    }
}

/// The context of one `child` of a part.
fn within<'a>(node: &'a Node, child: &Node, outer: Context<'a>) -> Context<'a> {
    let is = |part: &Node| std::ptr::eq(part, child);
    let mut context = Context { query: None, ..outer };
    match node {
        Node::Query(query) if is(&query.pool) => context.query = Some(node),
        Node::Let(binding) if is(&binding.roll) => context.test = None,
        Node::If(branches) if !is(&branches.condition) => {
            context.branches.push((branches.place, is(&branches.then)));
        }
        Node::Until { place, .. } => context.repeater = Some(*place),
        Node::Group(group) => {
            if let Members::Repeated { roll, .. } = &group.members
                && is(roll)
            {
                context.repeater = Some(group.place);
            }
        }
        _ => {}
    }
    context
}

/// The dice in notation, up to their keeps; `None` if that would be long.
fn typed_dice(pool: &Pool) -> Option<String> {
    const MOST_FACES: usize = 20;
    let mut text = match &pool.count {
        Node::Number(count) => format!("{count}d"),
        Node::Name(name) => format!("({})d", name.text),
        _ => return None,
    };
    text += &match &pool.die {
        Die::Numbered(sides) => sides.to_string(),
        Die::Listed(faces) if faces.len() > MOST_FACES => return None,
        Die::Listed(faces) => format!("{{{}}}", joined(faces, ",")),
    };
    if let Some(reroll) = &pool.reroll {
        let word = if reroll.once { "ro" } else { "rr" };
        text.extend(reroll.on.iter().map(|&test| typed_test(word, test)));
    }
    if let Some(explosion) = pool.explosion {
        let sign = if explosion.compounds { "!!" } else { "!" };
        text += &typed_test(sign, explosion.on);
    }
    text.extend(pool.min.map(|min| format!("min{min}")));
    text.extend(pool.max.map(|max| format!("max{max}")));
    Some(text)
}

/// The keeps, drops and counts in notation.
fn typed_kept(pool: &Pool) -> String {
    let selection = |selection: &Selection| {
        let verb = if selection.keeps { 'k' } else { 'd' };
        let end = if selection.highest { 'h' } else { 'l' };
        format!("{verb}{end}{}", selection.count)
    };
    let mut text: String = pool.selections.iter().map(selection).collect();
    text.extend(pool.success.map(|test| typed_test("cs", test)));
    text.extend(pool.failure.map(|test| typed_test("cf", test)));
    text
}

/// A modifier with its test, in notation.
fn typed_test(modifier: &str, test: Test) -> String {
    let mut signs = Comparison::SIGNS.iter().rev();
    let sign = signs.find(|(_, how)| *how == test.how).map_or("", |s| s.0);
    format!("{modifier}{sign}{}", test.number)
}
