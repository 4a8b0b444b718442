//! The statements in the tree of a dice program.

use super::{Name, Node};

/// Statements and then a result. Within a value, they are all `let`s.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub statements: Vec<Statement>,
    pub result: Node,
    /// Where the result was typed.
    pub offset: usize,
}

/// One statement. An `offset` is where it was typed, for errors.
#[derive(Clone, Debug)]
pub(super) enum Statement {
    /// Begins a name.
    Let(Name, Node),
    /// All the values are worked out before any name changes.
    Set(Vec<(Name, Node)>),
    /// `if` with `do`. The one with `then` is a `Node`.
    If { condition: Snippet, then: Vec<Self>, otherwise: Vec<Self> },
    /// The condition is tested before each pass.
    While { offset: usize, condition: Node, body: Vec<Self> },
    /// A range is taken upwards, and a pool from its highest member down.
    For { name: Name, domain: Domain, body: Vec<Self> },
    /// The round is thrown away unless the condition holds.
    Given { offset: usize, condition: Node },
    /// `choose` or `keep`.
    Choose(Box<Choice>),
}

/// A part with its text, which reports quote.
#[derive(Clone, Debug)]
pub(super) struct Snippet {
    pub node: Node,
    pub text: String,
}

/// The values that a `for` takes, or that a player picks from.
#[derive(Clone, Debug)]
pub(super) enum Domain {
    Range(Box<[Snippet; 2]>),
    Pool(Snippet),
}

/// `choose`, which picks one value, or `keep` if the name `is_pool`, which
/// picks any members.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub name: Name,
    pub domain: Domain,
    /// The `where` that an option must meet. It has no dice.
    pub condition: Option<Node>,
    pub is_rival: bool,
}

impl Domain {
    pub fn parts(&self) -> &[Snippet] {
        match self {
            Self::Range(ends) => &ends[..],
            Self::Pool(pool) => std::slice::from_ref(pool),
        }
    }
}

impl Statement {
    /// The name that the statement begins.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Let(name, _) | Self::For { name, .. } => Some(name),
            Self::Choose(choice) => Some(&choice.name),
            _ => None,
        }
    }

    pub fn domain(&self) -> Option<&Domain> {
        match self {
            Self::For { domain, .. } => Some(domain),
            Self::Choose(choice) => Some(&choice.domain),
            _ => None,
        }
    }

    pub fn pool_read(&self) -> Option<&Node> {
        match self.domain()? {
            Domain::Pool(pool) => Some(&pool.node),
            Domain::Range(_) => None,
        }
    }

    pub fn assignments(&self) -> Vec<(&Name, &Node)> {
        match self {
            Self::Let(name, value) => vec![(name, value)],
            Self::Set(all) => all.iter().map(|(name, v)| (name, v)).collect(),
            _ => Vec::new(),
        }
    }

    /// The statement's own expressions, without those of any nested statements.
    pub fn parts(&self) -> Vec<&Node> {
        let condition = match self {
            Self::If { condition, .. } => Some(&condition.node),
            Self::While { condition, .. } | Self::Given { condition, .. } => {
                Some(condition)
            }
            Self::Choose(choice) => choice.condition.as_ref(),
            _ => None,
        };
        let values = self.assignments().into_iter().map(|(_, value)| value);
        let domain = self.domain().into_iter().flat_map(Domain::parts);
        values.chain(domain.map(|part| &part.node)).chain(condition).collect()
    }

    /// This statement and all those nested in it, in the order typed.
    pub fn all(&self) -> Vec<&Self> {
        let within: [&[Self]; 2] = match self {
            Self::If { then, otherwise, .. } => [then, otherwise],
            Self::While { body, .. } | Self::For { body, .. } => [body, &[]],
            _ => [&[], &[]],
        };
        let within = within.into_iter().flatten().flat_map(Self::all);
        [self].into_iter().chain(within).collect()
    }
}

impl Block {
    pub fn all(&self) -> Vec<&Statement> {
        self.statements.iter().flat_map(Statement::all).collect()
    }

    pub fn parts(&self) -> Vec<&Node> {
        let parts = self.all().into_iter().flat_map(Statement::parts);
        parts.chain([&self.result]).collect()
    }

    /// The values of the block's own `let`s, and then its result.
    pub fn values_mut(&mut self) -> Vec<&mut Node> {
        let values = self.statements.iter_mut().filter_map(|each| match each {
            Statement::Let(_, value) => Some(value),
            _ => None,
        });
        values.chain([&mut self.result]).collect()
    }

    pub fn has_choices(&self) -> bool {
        self.all().iter().any(|each| matches!(each, Statement::Choose(_)))
    }

    /// Whether there is any statement other than `let`.
    pub fn is_program(&self) -> bool {
        !self.statements.iter().all(|each| matches!(each, Statement::Let(..)))
    }

    pub fn values_of(&self, slot: usize) -> Vec<&Node> {
        let all = self.all().into_iter().flat_map(Statement::assignments);
        all.filter(|(name, _)| name.slot == slot).map(|own| own.1).collect()
    }

    /// Whether the result is a condition, or a name that only ever holds one.
    pub fn gives_condition(&self) -> bool {
        let Some(slot) = self.result.slot() else {
            return self.result.is_condition();
        };
        let mut values = self.values_of(slot);
        for statement in self.all() {
            if statement.name().is_some_and(|name| name.slot == slot)
                && let Some(domain) = statement.domain()
            {
                values.extend(domain.parts().iter().map(|part| &part.node));
            }
        }
        let is_answer = |value: &&Node| {
            value.is_condition() || matches!(value.number(), Some(0 | 1))
        };
        values.iter().all(is_answer) && values.iter().any(|v| v.is_condition())
    }
}
