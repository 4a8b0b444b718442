//! The rules of movement, each written once: what a throw does to a token,
//! and what a card does. The walk, the chain and the fast table all use them.

use super::{Card, CardMove, JailPolicy, Rent, RuleSet, SquareKind};
use crate::monopoly::Square;

/// Where a token stands between two rolls. [`RuleSet::token_at`] gives one.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Token {
    pub(crate) square: Square,
    /// Doubles in a row so far.
    pub(crate) doubles: u8,
    /// The failed tries so far, if the token is in Jail and not just visiting.
    pub(crate) jailed: Option<u8>,
}

impl Token {
    /// A token on a square, out of Jail and with no doubles pending.
    pub(crate) fn on(square: Square) -> Self {
        Self { square, ..Self::default() }
    }
}

/// A throw's total, and whether it is a double.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Throw {
    pub total: usize,
    pub double: bool,
}

impl Throw {
    /// The throw that these faces make. One die throws no doubles.
    #[inline(always)]
    pub fn of(faces: &[u32]) -> Self {
        if let [first, second] = *faces {
            return Self {
                total: (first + second) as usize,
                double: first == second,
            };
        }
        Self {
            total: faces.iter().sum::<u32>() as usize,
            double: faces.len() > 1
                && faces.iter().all(|&face| face == faces[0]),
        }
    }
}

/// Where one throw or one card leaves a token.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TokenMove {
    pub token: Token,
    /// The square that the token moved onto, which may have sent it on to Jail.
    /// `None` if it stayed, or went straight to Jail.
    pub arrival: Option<u8>,
    /// The laps that the move ended.
    pub laps: u8,
    /// The deck that the token must now draw from.
    pub draw: Option<u8>,
    pub rent: Rent,
}

impl RuleSet {
    pub(crate) fn place_in_words(&self, token: Token) -> String {
        let name = self.name_of(token.square);
        match self.squares[token.square].kind {
            SquareKind::Jail if token.jailed.is_some() => {
                format!("inside {name}")
            }
            SquareKind::Jail => "Just Visiting".to_owned(),
            _ => name.to_owned(),
        }
    }

    pub(crate) fn in_jail(&self) -> Token {
        Token { square: self.jail, doubles: 0, jailed: Some(0) }
    }

    /// Moves a token by a throw, under the rules for doubles, and with this way
    /// of `leaving` Jail.
    #[inline(always)]
    pub(crate) fn throw(
        &self,
        token: Token,
        throw: Throw,
        leaving: JailPolicy,
    ) -> TokenMove {
        if let (Some(tries), JailPolicy::Stay) = (token.jailed, leaving) {
            if throw.double || tries + 1 >= self.tries {
                return self.forward(Token::on(token.square), throw.total);
            }
            return TokenMove {
                token: Token { jailed: Some(tries + 1), ..token },
                ..TokenMove::default()
            };
        }
        let counted = throw.double && self.jail_after > 0;
        let doubles = if counted { token.doubles + 1 } else { 0 };
        if counted && doubles == self.jail_after {
            return self.to_jail();
        }
        self.forward(Token { doubles, jailed: None, ..token }, throw.total)
    }

    /// Whether a throw that took a token `from` one state `to` another earns
    /// another roll in the same turn.
    pub(crate) fn rolls_again(
        &self,
        from: Token,
        throw: Throw,
        to: Token,
        leaving: JailPolicy,
    ) -> bool {
        let was_freed = from.jailed.is_some() && leaving == JailPolicy::Stay;
        self.roll_again && throw.double && !was_freed && to.jailed.is_none()
    }

    /// Moves a token as a card says.
    pub(crate) fn card(&self, token: Token, card: Card) -> TokenMove {
        let size = self.squares.len();
        let ahead = |to: Square| (to.0 + size - token.square.0 - 1) % size + 1;
        let moved = match card.action {
            CardMove::Stay => TokenMove { token, ..TokenMove::default() },
            CardMove::AdvanceTo(square) => self.forward(token, ahead(square)),
            CardMove::Forward(steps) => self.forward(token, steps),
            CardMove::Next(group) => {
                let is_member = |steps: &usize| {
                    self.squares[token.square.ahead(*steps, size)].group
                        == Some(group)
                };
                self.forward(token, (1..size).find(is_member).unwrap_or(size))
            }
            CardMove::BackTo(square) => self.arrive(Token { square, ..token }),
            CardMove::Back(steps) => {
                let square = token.square.ahead(size - steps % size, size);
                self.arrive(Token { square, ..token })
            }
            CardMove::Jail => self.to_jail(),
        };
        TokenMove { rent: card.rent, ..moved }
    }

    /// Moves ahead, ending a lap each time Go is reached or passed.
    #[inline(always)]
    pub(crate) fn forward(&self, token: Token, steps: usize) -> TokenMove {
        let mut square = token.square.0 + steps;
        let mut laps = 0;
        // Subtracting is quicker than dividing, as most moves end no lap.
        while square >= self.squares.len() {
            square -= self.squares.len();
            laps += 1;
        }
        let square = Square(square);
        TokenMove { laps, ..self.arrive(Token { square, ..token }) }
    }

    #[inline(always)]
    fn arrive(&self, token: Token) -> TokenMove {
        let arrival = Some(token.square.0 as u8);
        let square = &self.squares[token.square];
        if square.kind == SquareKind::GoToJail {
            return TokenMove { arrival, ..self.to_jail() };
        }
        TokenMove { token, arrival, draw: square.deck, ..TokenMove::default() }
    }

    /// The move straight to Jail, which ends no lap.
    fn to_jail(&self) -> TokenMove {
        TokenMove { token: self.in_jail(), ..TokenMove::default() }
    }
}
