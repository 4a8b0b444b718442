//! A game as it stands, read from the file in which a user wrote it down.

mod owns;

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::names::seat_called;
use crate::files::toml::{Document, Number, Scalar, TextList};
use crate::monopoly::game::expert::Evaluator;
use crate::monopoly::game::{
    Board, JailCard, Lineup, MOST_PLAYERS, Player, Players, Table,
};
use crate::monopoly::limits::PRICE;
use crate::monopoly::rules::{
    CardMoney, SquareKind, Token, built_in, square_called,
};
use crate::monopoly::{
    BySeat, BySquare, RuleSet, Seat, Square, Style, limits, players,
};
use crate::text::{Diagnostic, Result, commas, counted, quoted};
use owns::Claim;
pub(super) use owns::level_in_words;

/// A game in progress, read from a file and checked against its rules.
#[derive(Clone, Debug)]
pub struct Position {
    /// With the position's house rules.
    pub(crate) rules: RuleSet,
    /// The position's own file, and those that it names.
    pub(crate) files: Vec<PathBuf>,
    names: BySeat<String>,
    players: Vec<PlayerEntry>,
    claims: BySquare<Option<Claim>>,
    jail_cards: Vec<JailCard>,
    jackpot: i64,
    turn: Seat,
    rounds_left: u64,
    /// Advice needs an expert, whoever plays in the position.
    expert: Style,
}

#[derive(Clone, Debug)]
struct PlayerEntry {
    cash: i64,
    token: Token,
    first_lap: bool,
    style: Style,
}

/// A position on a board, ready to be played out for one player.
pub(crate) struct Situation<'a> {
    pub table: Table<'a>,
    pub names: BySeat<String>,
    /// How each seat plays.
    pub styles: Vec<&'a Style>,
    /// The players' styles, and then `expert`.
    lineup: Lineup<'a>,
    /// The advised player. The player on turn has yet to roll.
    pub seat: Seat,
    /// What the advised player owes now. It is within their means.
    pub debt: Option<i64>,
    /// Who is owed that; `None` for the bank.
    pub creditor: Option<Seat>,
}

impl Position {
    pub(super) fn on_board<'a>(
        &'a self,
        board: &'a Board<'a>,
    ) -> Result<Situation<'a>> {
        let players = || self.players.iter();
        let cash = Vec::from_iter(players().map(|player| player.cash));
        let mut table = Table::new(board, &cash, self.rounds_left);
        table.turn = self.turn;
        for (seat, player) in table.seats.iter_mut().zip(players()) {
            seat.token = player.token;
            seat.has_passed_go = !player.first_lap;
        }
        let claims = self.claims.iter_enumerated();
        let claims = claims.filter_map(|(square, &c)| Some((square, c?)));
        for (square, claim) in claims.clone() {
            table.set_owner(square, Some(claim.owner));
        }
        for (square, claim) in claims {
            table.set_buildings(square, claim.level);
            table.set_mortgaged(square, claim.mortgaged);
        }
        table.jail_cards.clone_from(&self.jail_cards);
        table.jackpot = self.jackpot;
        let styles = Vec::from_iter(players().map(|player| &player.style));
        let all = styles.iter().copied().chain([&self.expert]);
        Ok(Situation {
            lineup: Lineup::new(board, all.collect())?,
            table,
            names: self.names.clone(),
            styles,
            seat: self.turn,
            debt: None,
            creditor: None,
        })
    }
}

impl<'a> Situation<'a> {
    pub fn rules(&self) -> &'a RuleSet {
        self.table.board.rules
    }

    /// Has the advised player owe an amount. Refuses one that would bankrupt
    /// them.
    pub fn owe(&mut self, amount: u64) -> Result<()> {
        let amount = i64::try_from(amount).unwrap_or(i64::MAX);
        let means = self.table.can_raise(self.seat);
        if amount > means {
            return Err(Diagnostic::new(format!(
                "{} can raise only {} by selling and mortgaging everything, \
                 and so is bankrupt. To advise the others, take that player \
                 out of the position.",
                self.names[self.seat],
                self.rules().money(commas(means))
            )));
        }
        self.debt = Some(amount);
        Ok(())
    }

    /// The seat of a player, other than the advised one, with this name.
    pub fn rival_called(&self, name: &str) -> Result<Seat> {
        let seat = seat_called(&self.names, name)?;
        if seat == self.seat {
            let name = &self.names[seat];
            let cause =
                format!("the advice is for {name}. Name another player.");
            return Err(Diagnostic::new(cause));
        }
        Ok(seat)
    }

    pub fn is_on_turn(&self) -> bool {
        self.table.turn == self.seat
    }

    pub(super) fn players(&self) -> Players<'_> {
        self.lineup.seat(&self.table, |seat| seat.0)
    }

    /// An expert in the advised player's seat.
    pub(super) fn expert(&self) -> Box<dyn Player<'_> + '_> {
        let mut experts = self.lineup.seat(&self.table, |_| self.styles.len());
        experts.swap_remove(self.seat)
    }

    pub(super) fn evaluator(&self) -> Evaluator<'_> {
        self.lineup.evaluator(&self.table).expect("the lineup has an expert")
    }

    /// What the advised player would face if the token had just landed where it
    /// stands. `None` unless that is land for sale, or land with rent due.
    pub fn landing(&self) -> Option<Landing> {
        let square = self.token().square;
        if self.table.is_for_sale(square) {
            return Some(Landing::ForSale(square));
        }
        let owner = self.table.landlord(square, self.seat)?;
        Some(Landing::Rent { owner, amount: self.table.deeds[square].rent() })
    }

    pub(super) fn token(&self) -> Token {
        self.table.seats[self.seat].token
    }
}

/// What landing on a square calls for.
pub(crate) enum Landing {
    /// The bank has this square.
    ForSale(Square),
    /// A rival is owed rent, which for a utility is that of the usual throw.
    Rent { owner: Seat, amount: i64 },
}

/// A whole position, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PositionForm {
    format: Option<Number>,
    turn: Option<Spanned<String>>,
    rules: Option<Spanned<String>>,
    house: Option<Spanned<TextList>>,
    jackpot: Option<Number>,
    rounds_left: Option<Number>,
    #[serde(default)]
    player: Vec<PlayerForm>,
}

/// A `[[player]]`, as written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerForm {
    name: Spanned<String>,
    cash: Number,
    at: Spanned<Scalar>,
    tries: Option<Number>,
    jail_cards: Option<Number>,
    #[serde(default)]
    first_lap: bool,
    plays: Option<Spanned<String>>,
    #[serde(default)]
    owns: Vec<Spanned<Scalar>>,
}

struct FileReader<'a> {
    document: &'a Document,
    folder: &'a Path,
    files: Vec<PathBuf>,
}

impl Position {
    /// Reads a position's file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or the rules forbid the position. The
    /// message names the line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let document = &Document::open(path)?;
        let form: PositionForm = document.parse(&[])?;
        document.check_format(form.format.as_ref())?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut reader =
            FileReader { document, folder, files: vec![path.into()] };
        let rules = reader.rules(&form)?;
        let names = reader.names(&form.player)?;
        let players =
            form.player.iter().map(|form| reader.player(&rules, form));
        let players = players.collect::<Result<_>>()?;
        let turn = form.turn.as_ref().map(|turn| {
            seat_called(&names, turn.get_ref()).map_err(reader.at(turn.span()))
        });
        let owned = form.player.iter().map(|player| &player.owns[..]);
        Ok(Self {
            turn: turn.transpose()?.unwrap_or_default(),
            claims: owns::read(document, &rules, &names, owned)?,
            jail_cards: reader.jail_cards(&rules, &form.player)?,
            jackpot: reader.jackpot(&rules, &form)?,
            rounds_left: reader.rounds_left(&rules, &form)?,
            expert: players::load(Path::new("expert"))?,
            files: reader.files,
            names,
            players,
            rules,
        })
    }
}

impl FileReader<'_> {
    /// A function that puts an error on the line of a `span`.
    fn at(&self, span: Range<usize>) -> impl Fn(Diagnostic) -> Diagnostic {
        move |error| self.document.error_at(span.clone(), error)
    }

    /// A built-in name as it is, or else the path of a file beside the
    /// position.
    fn path_of(&mut self, name: &str, is_built_in: bool) -> PathBuf {
        if is_built_in {
            return name.into();
        }
        let path = self.folder.join(name);
        self.files.push(path.clone());
        let is_a_word = !path.exists() && path.extension().is_none();
        if is_a_word && !Path::new(name).exists() { name.into() } else { path }
    }

    fn rules(&mut self, form: &PositionForm) -> Result<RuleSet> {
        let mut rules = match &form.rules {
            None => built_in::load(Path::new("official"))?,
            Some(text) => {
                let name = text.get_ref();
                let path = self.path_of(name, built_in::find(name).is_ok());
                built_in::load(&path).map_err(self.at(text.span()))?
            }
        };
        let Some(house) = &form.house else { return Ok(rules) };
        for name in house.get_ref().all() {
            rules.house.turn_on(name).map_err(self.at(house.span()))?;
        }
        Ok(rules)
    }

    /// The players' names. Refuses a repeated name, and too few or too many.
    fn names(&self, players: &[PlayerForm]) -> Result<BySeat<String>> {
        if !(2..=MOST_PLAYERS).contains(&players.len()) {
            let cause = format!(
                "this has {}. Give it 2 to {MOST_PLAYERS}, each as a \
                 [[player]].",
                counted(players.len() as u64, "player")
            );
            let last = players.last().map_or(0..0, |last| last.name.span());
            return Err(self.document.error_at(last, cause));
        }
        let mut names = BySeat::default();
        for player in players {
            let name = self.document.label(&player.name)?;
            if seat_called(&names, &name).is_ok() {
                let name = quoted(&name);
                let cause =
                    format!("two players are called {name}. Rename one.");
                return Err(self.document.error_at(player.name.span(), cause));
            }
            names.push(name);
        }
        Ok(names)
    }

    fn player(
        &mut self,
        rules: &RuleSet,
        form: &PlayerForm,
    ) -> Result<PlayerEntry> {
        Ok(PlayerEntry {
            cash: self.document.within("cash", &form.cash, 0..=PRICE)?,
            token: self.token(rules, form)?,
            first_lap: form.first_lap,
            style: self.style(rules, form)?,
        })
    }

    /// Where a player stands, with any tries to leave Jail.
    fn token(&self, rules: &RuleSet, form: &PlayerForm) -> Result<Token> {
        let typed = form.at.get_ref().to_string();
        let square = square_called(rules, &typed);
        if square.is_ok_and(|s| rules.squares[s].kind == SquareKind::GoToJail) {
            let cause = "no token rests on Go To Jail. For a player who was \
                         sent to Jail, write at = \"in-jail\".";
            return Err(self.document.error_at(form.at.span(), cause));
        }
        let token = rules.token_at(&typed).map_err(self.at(form.at.span()))?;
        let Some(number) = &form.tries else { return Ok(token) };
        let most = i64::from(rules.tries) - 1;
        let tries = self.document.within("tries", number, 0..=most)? as u8;
        if token.jailed.is_none() && tries > 0 {
            let cause = "`tries` counts the throws missed in Jail. Write \
                         at = \"in-jail\", or leave it out.";
            return Err(self.document.error_at(number.span(), cause));
        }
        Ok(Token { jailed: token.jailed.and(Some(tries)), ..token })
    }

    fn style(&mut self, rules: &RuleSet, form: &PlayerForm) -> Result<Style> {
        let Some(text) = &form.plays else {
            return players::load(Path::new(players::built_in::USUAL));
        };
        let name = text.get_ref();
        let path = self.path_of(name, players::built_in::find(name).is_ok());
        let style = players::load(&path).map_err(self.at(text.span()))?;
        style.check(rules).map_err(self.at(text.span()))?;
        Ok(style)
    }

    /// Deals the jail cards that players hold, from the first deck on.
    fn jail_cards(
        &self,
        rules: &RuleSet,
        players: &[PlayerForm],
    ) -> Result<Vec<JailCard>> {
        let mut all = Vec::new();
        for (cards, deck) in rules.decks.iter().map(|d| &d.cards).zip(0..) {
            let indices = cards.iter().zip(0..);
            let frees = indices.filter(|(c, _)| c.money == CardMoney::JailCard);
            all.extend(frees.map(|(_, index)| (deck, index)));
        }
        let mut held = Vec::new();
        for (holder, player) in players.iter().enumerate() {
            let Some(number) = &player.jail_cards else { continue };
            let range = 0..=limits::CARDS as i64;
            let count = self.document.within("jail_cards", number, range)?;
            let total = held.len() + count as usize;
            let Some(cards) = all.get(held.len()..total) else {
                let cause = format!(
                    "this makes {}, and the decks have {}.",
                    counted(total as u64, "jail card"),
                    all.len()
                );
                return Err(self.document.error_at(number.span(), cause));
            };
            for &(deck, index) in cards {
                held.push(JailCard { deck, index, holder: Seat(holder) });
            }
        }
        Ok(held)
    }

    /// The rounds that the game may yet last, with the one under way.
    fn rounds_left(&self, rules: &RuleSet, form: &PositionForm) -> Result<u64> {
        let Some(number) = &form.rounds_left else {
            return Ok(limits::USUAL_ROUNDS);
        };
        if !rules.house.richest_wins {
            let cause = "a timed game needs a rule for who wins it. Add \
                         house = [\"richest-wins\"].";
            return Err(self.document.error_at(number.span(), cause));
        }
        let range = 1..=limits::ROUNDS as i64;
        Ok(self.document.within("rounds_left", number, range)? as u64)
    }

    fn jackpot(&self, rules: &RuleSet, form: &PositionForm) -> Result<i64> {
        let Some(number) = &form.jackpot else {
            return Ok(rules.house.jackpot_seed());
        };
        if !rules.house.has_jackpot() {
            let cause = "a jackpot needs its rule. Add house = [\"jackpot\"].";
            return Err(self.document.error_at(number.span(), cause));
        }
        self.document.within("jackpot", number, 0..=PRICE)
    }
}
