//! Seeded random programs and games, grown from forms.
//!
//! In a form, `N` is a number, `C` a condition, `P` a pool, `T` a pool that is
//! thrown on the spot, `S` a statement and `G` a move of a game. `K` is a
//! number with no dice. `@` is a new name for a number and `$` for a pool,
//! which the parts after a `^` may use. `A` and `B` are the first values of a
//! number and of a pool, and `R` is the result.

use crate::dice::DiceSource;
use crate::dice::seeded::SeededDice;

const NUMBERS: &str = "(N + N)|(N - N)|(N * N)|(N % 3)|(6 % N)|(N / N)|abs(N)|\
    min(N, N)|(C)|(if C then N else N)|(if a = 0 then N else 6 / a)|\
    (a + d2 - d3)|(N - d2 - 1 + d2)|(N - 2 + d2)|(0 + P)|count(P)|\
    count(P > 1)|count(P = 2)|count(P >= N)|count(P != N)|count(P in {1, N})|\
    count(P in 2..3)|highest(P)|lowest(P, 2)|highest(P, N)|nth(P, N)|\
    matches(P)|matches(P, N)|straight(P)|pick(d2, N, N)|pick(N, N, P, 3)|\
    (let @ = N;^ @ * N - @)|(let $ = P;^ highest($) - N + $)|\
    (let $ = T; count($ > a) + nth($, 2))|{N, N}cs>=2cf0|join(P, d2)cs>=2|\
    repeat(2, N)cs>1|min(until(C or d2 = 1), 3)|min(d3!, 5)|\
    (d3!! % 4)|nth(d2!p, 2)";
const CONDITIONS: &str = "N > N|N = N|N != N|N <= 1|not (C)|(C) and (C)|\
    (C) or (C)|N and N|N in {1, N}|N in 1..N|N <= N < N|d2 = 1|a < b";
const POOLS: &str = "T|T|T|join(P, P)|join(P, N + 0)kh2|join(P, P)dl1|\
    without(P, P)|without(P, N + 0)|{N + 0, N + 0}|{N + 0, N + 0, 2}kl2|\
    (if C then P else P)|repeat(2, N + 0)|repeat(N % 3, N + 0)kh1|\
    (N % 3)d2|(N)d2|d(N % 3 + 1)|2d(N)kh1|join(join(P, d2)kl2, P)";
const THROWN: &str = "2d2|2d3|3d2|d3|3d2kh2|2d{-1,0,2}|2d{1,3,3}|d3ro1|d2xo|\
    2d3min2|(d2)d2|(d3 - 1)d2|join(d2, d3)|join(2d2kh1, d3)|{d2, d3, 2}|\
    {d2, d3, 2}dl1|repeat(2, d2 + a)|(b % 3)d3|{1..3}|repeat(2, d2 * d2)|\
    d3rr1|2d3xokh2";
const STATEMENTS: &str = "set a = N;|set b = N;|set a = N, b = N;|\
    set a = b, b = a;|set b = N, p = P;|set p = P, a = N;|set p = P;|S S|\
    set t = t + N;|set t = N + t - N, a = N;|set a = t;|set t = t - N;|\
    set t = if C then t + N else t;|set t = t + N, u = u + 1;|set u = N - u;|\
    let @ = N;^ S set b = @;|let $ = P;^ S set a = N;|if C do S end;|\
    if C do S else S end;|if C do S else if C do S else S end;|\
    for @ in 1..2 do^ S end;|for @ in N % 3..N % 3 do^ S end;|\
    for @ in a..b do^ S end;|for @ in P do^ S set a = a * 2 - @; end;|\
    let @ = 0; while @ < 2 and (C) do^ S set @ = @ + 1; end;|\
    let $ = T; S set a = count($ > 1) + highest($), b = nth($, K);|\
    let $ = T; let @ = d2; S set t = t + count($ >= @) + $;|\
    let @ = d2; let $ = T; S set t = t + count($ >= @) * matches($);|\
    let $ = T; S for @ in $ do^ set a = a * 2 + @; S end;|\
    let $ = T; for @ in 1..3 do^ S set b = b * 2 + nth($, @); end;|\
    let $ = T; for @ in 0..2 do^ set a = a * 3 + count($ = @); S end;|\
    let $ = T; for @ in 2..N do if C do set t = t + count($ = @); end; end;|\
    let $ = T; for i in 1..2 do for @ in $ do set a = a * 2 + @; end; end;|\
    set t = t + t;|set t = N;|set t = t + 1, a = t;|set t = t + (t > 1);|\
    set t = if t > 1 then t else t + N;|set p = without(p, T), b = p;|\
    while a % 3 != 0 and d2 = 1 do set a = N % 3, t = t + 1; end;|\
    let $ = T; let @ = 0; for i in 1..2 do set @ = @ + 1; \
    set t = t + nth($, @); end;|\
    let $ = T; let q = $; for @ in 1..3 do set a = a * 2 + nth(q, @); end;|\
    let $ = T; for @ in -1..b do for i in 1..2 do \
    set t = t + i * count($ = @); end; end;|\
    let $ = T; for @ in 1..count($ = 2) do set t = t + nth($, @); end;|\
    set p = join(p, T); set a = count(p > 1) - count(p = 1);";
const MOVES: &str = "let @ = choose(0..1);^ set a = if @ then N else N;|\
    let @ = choose(0..2) where @ != K;^ set t = t + @ * N, b = @;|\
    let @ = rival choose(1..2);^ set a = pick(@, N, N);|\
    let @ = choose(join(p, 0)) where @ <= K or @ = 0;^ set t = t + @ - N;|\
    let @ = rival choose(join(p, 1));^ set p = without(p, {@}), b = @;|\
    let $ = keep(p);^ set p = join($, (count($) < 2)d3);|\
    let $ = keep(p) where count($) <= 1;^ set t = t + $, p = without(p, $);|\
    let $ = rival keep(p) where $ != K;^ set a = $ - N;|\
    let @ = choose(a % 2..b % 3);^ S|let @ = choose(0..1); if @ do G end;|\
    for @ in 1..2 do^ G end;|if C do G else S end;|S G|G G|G set t = t + N;";
const RESULTS: &str = "N|N + t|a + 5 * b + t|t - 2 * u + N|a * 7 - t * 3|C|\
    a + 3 * b + count(p > 1)|t + u + highest(p) + a|t + t - u|t * a + u|t > 1|\
    2 * (t - (u - N))|0 * t + u";
const START: &str = "let a = A; let b = A; let p = B; let t = 0; let u = 1;";

struct Writer {
    dice: SeededDice,
    /// The names that may be used, of numbers and of pools.
    scope: [Vec<String>; 2],
    names_begun: usize,
}

impl Writer {
    fn new(seed: u64) -> Self {
        let scope = [vec!["a".into(), "b".into()], vec!["p".into()]];
        Self { dice: SeededDice::new(seed), scope, names_begun: 0 }
    }

    /// One of the `forms` between bars.
    fn any(&mut self, forms: &str) -> String {
        let forms = Vec::from_iter(forms.split('|'));
        forms[self.dice.roll(forms.len() as u32).unwrap() as usize - 1].into()
    }

    /// Fills in a form, with parts that nest to a `depth`.
    fn fill(&mut self, form: &str, depth: u32) -> String {
        self.names_begun += 1;
        let new = ["n", "q"].map(|stem| format!("{stem}{}", self.names_begun));
        let outer = self.scope.clone();
        let mut text = String::new();
        for letter in form.chars() {
            match letter {
                '@' => text += &new[0],
                '$' => text += &new[1],
                '^' => {
                    let kind = usize::from(form.contains('$'));
                    self.scope[kind].push(new[kind].clone());
                }
                'A'..='Z' => text += &self.part(letter, depth),
                _ => text.push(letter),
            }
        }
        self.scope = outer;
        text
    }

    fn part(&mut self, letter: char, depth: u32) -> String {
        let [numbers, pools] = self.scope.each_ref().map(|all| all.join("|"));
        let is_leaf = depth == 0 || self.dice.roll(2) == Ok(1);
        let form = match letter {
            'A' => self.any("0|1|2|d2 - 1|d3 - 1"),
            'B' => self.any("2d2|d3|{1, 2}|{1, 3, 3}|{}"),
            'K' => self.any(&format!("1|2|{numbers}")),
            'T' => self.any(THROWN),
            'N' if is_leaf => self.any(&format!("1|2|(d2 + 0)|{numbers}")),
            'N' => self.any(NUMBERS),
            'P' if is_leaf => self.any(&format!("2d2|{pools}|{pools}")),
            'P' => self.any(POOLS),
            'C' if depth == 0 => self.any("d2 = 1|a < b|K = 1"),
            'C' => self.any(CONDITIONS),
            'S' if depth == 0 => self.any("set a = N;|set t = t + N;|"),
            'S' => self.any(STATEMENTS),
            'G' if depth == 0 => MOVES.split('|').next().unwrap().into(),
            'G' => self.any(MOVES),
            _ => self.any(RESULTS),
        };
        self.fill(&form, depth.saturating_sub(1))
    }
}

/// A program with no choices.
pub(crate) fn program(seed: u64) -> String {
    let mut writer = Writer::new(seed);
    let body = writer.any("S|S|S S|S given C;|given C; S|let $ = P;^");
    writer.fill(&format!("{START} {body} R"), 2 + (seed % 2) as u32)
}

/// A program that counts the members of its pools, so that the solver may merge
/// faces which no count tells apart. A few such programs read a pool in other
/// ways too, which rules that out.
pub(crate) fn counting(seed: u64) -> String {
    let mut writer = Writer::new(seed);
    let mut text = "let a = 0; let b = 1; let p = X; let q = X; Y Y \
        Z + 4 * Z + 16 * a"
        .to_string();
    for (letter, forms) in [
        (
            'Y',
            "set p = join(p, X);|set a = Z, p = X;|set q = p, p = q;|\
            if Z do set q = join(q, p); end;|set p = join(p, q)dl1;|\
            set q = (Z)d4;|set p = {a + 0, d4 + 1};|given Z < 2;|\
            set p = if Z then X else q;|set a = a + (d4 in 2..3);|",
        ),
        (
            'Z',
            "count(p > 2)|count(q = 1)|count(p in {1, 4})|count(q)|\
            count(p != 3)|count(q in 2..3)|count(join(p, q) >= 4)|\
            count(p <= 2)|count(q > 3)|count(q > a)|count({q + 0, 1} > 3)",
        ),
        ('X', "d4|d4|2d4|2d3kh1|d{-1,2,5}|0d4|{1, 4}|d4min2|repeat(1, d3 + 1)"),
    ] {
        while text.contains(letter) {
            text = text.replacen(letter, &writer.any(forms), 1);
        }
    }
    text
}

/// A game that never comes back to a state.
pub(crate) fn game(seed: u64) -> String {
    Writer::new(seed).fill(&format!("{START} G R"), 2)
}

/// The statements of one lap of a game that may come back to a state. They add
/// to `t`, and take `a` from 0..2 to 0..4. Any play may take it past 2.
pub(super) fn lap(seed: u64) -> String {
    let form = "let b = 1; let p = B; G \
        set a = if d3 = 1 then 3 + a % 2 else (a + b + highest(p)) % 4;";
    Writer::new(seed).fill(form, 1 + (seed % 2) as u32)
}
