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
use crate::monopoly::ids::{BySeat, BySquare, SeatId, SquareId};
use crate::monopoly::players::{self, Style};
use crate::monopoly::rules::lookup::square_called;
use crate::monopoly::rules::step::Token;
use crate::monopoly::rules::{CardMoney, Rent, SquareKind, built_in};
use crate::monopoly::{RuleSet, limits};
use crate::text::user_text::quoted;
use crate::text::words::{commas, counted};
use crate::text::{Diagnostic, Result};
use owns::Claim;
pub(super) use owns::level_in_words;

/// What a position's file says, checked against its rules.
#[derive(Clone, Debug)]
pub struct Position {
    /// Its rule set, with its house rules.
    pub(crate) rules: RuleSet,
    /// The position's own file, and those that it names.
    pub(crate) files: Vec<PathBuf>,
    players: Vec<PlayerEntry>,
    /// By square.
    claims: BySquare<Option<Claim>>,
    jail_cards: Vec<JailCard>,
    jackpot: i64,
    turn: SeatId,
    rounds_left: u64,
    /// `expert`, whoever plays here.
    expert: Style,
}

/// One player in that file.
#[derive(Clone, Debug)]
struct PlayerEntry {
    name: String,
    cash: i64,
    token: Token,
    first_lap: bool,
    style: Style,
}

/// A table that is ready to be played on.
pub(crate) struct Situation<'a> {
    /// The tokens, the cash and the land.
    pub table: Table<'a>,
    /// By seat.
    pub names: BySeat<String>,
    /// How each seat plays.
    pub styles: Vec<&'a Style>,
    /// Those styles, and then `expert`.
    lineup: Lineup<'a>,
    /// The seat of the advised player. The one on turn has yet to roll.
    pub seat: SeatId,
    /// What the advised player owes now, and can raise.
    pub debt: Option<i64>,
    /// The seat to which that is owed, unless it is the bank.
    pub creditor: Option<SeatId>,
}

impl Position {
    /// Sets it all out on the `board` of its rules.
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
        let claims = self.claims.enumerated();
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
            names: players().map(|player| player.name.clone()).collect(),
            styles,
            seat: self.turn,
            debt: None,
            creditor: None,
        })
    }
}

impl<'a> Situation<'a> {
    /// The rules that it is played by.
    pub fn rules(&self) -> &'a RuleSet {
        self.table.board.rules
    }

    /// Turns the advice to the player with this name.
    pub fn advise(&mut self, name: &str) -> Result<()> {
        self.seat = seat_called(&self.names, name)?;
        Ok(())
    }

    /// Has the advised player owe an amount, if they can raise it.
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
    pub fn rival_called(&self, name: &str) -> Result<SeatId> {
        let seat = seat_called(&self.names, name)?;
        if seat == self.seat {
            let name = &self.names[seat];
            let cause =
                format!("the advice is for {name}. Name another player.");
            return Err(Diagnostic::new(cause));
        }
        Ok(seat)
    }

    /// Whether it is the advised player's turn.
    pub fn is_on_turn(&self) -> bool {
        self.table.turn == self.seat
    }

    /// Fresh players for one game.
    pub(super) fn players(&self) -> Players<'_> {
        self.lineup.seat(&self.table, |seat| seat.0)
    }

    /// An expert in the advised player's seat.
    pub(super) fn expert(&self) -> Box<dyn Player<'_> + '_> {
        self.lineup
            .seat(&self.table, |_| self.styles.len())
            .swap_remove(self.seat.0)
    }

    /// An expert's judge of this game.
    pub(super) fn evaluator(&self) -> Evaluator<'_> {
        self.lineup.evaluator(&self.table).expect("the lineup has an expert")
    }

    /// What the advised player would face on just having landed where the token
    /// stands, if that is land of the bank or of a rival who collects rent.
    pub fn landing(&self) -> Option<Landing> {
        let square = self.token().square;
        if self.table.is_for_sale(square) {
            return Some(Landing::ForSale(square));
        }
        let owner = self.table.landlord(square, self.seat)?;
        Some(Landing::Rent { owner, amount: self.table.deeds[square].rent() })
    }

    /// The advised player's token.
    pub(super) fn token(&self) -> Token {
        self.table.seats[self.seat].token
    }

    /// What that player would owe on a square, on these `terms`.
    pub(super) fn rent_due(
        &self,
        square: SquareId,
        terms: Rent,
        throw: usize,
    ) -> i64 {
        let landlord = self.table.landlord(square, self.seat);
        landlord.map_or(0, |_| self.table.rent_due(square, terms, throw as i64))
    }
}

/// What landing on a square calls for.
pub(crate) enum Landing {
    /// The bank has this square.
    ForSale(SquareId),
    /// A rival is owed rent, which for a utility is that of the usual throw.
    Rent {
        /// The rival's seat.
        owner: SeatId,
        /// The rent.
        amount: i64,
    },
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

/// A position's file, and the files that it has named so far.
struct FileReader<'a> {
    document: &'a Document,
    folder: &'a Path,
    files: Vec<PathBuf>,
}

impl Position {
    /// Reads a position. One that the rules forbid is refused with its line.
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
        let mut players = Vec::new();
        for (player, name) in form.player.iter().zip(names.iter()) {
            players.push(reader.player(&rules, player, name)?);
        }
        let turn = form.turn.as_ref().map(|turn| {
            seat_called(&names, turn.get_ref()).map_err(reader.at(turn.span()))
        });
        let stand_in = |name| players::load(Path::new(name));
        let owned = form.player.iter().map(|player| &player.owns[..]);
        Ok(Self {
            turn: turn.transpose()?.unwrap_or_default(),
            claims: owns::read(document, &rules, &names, owned)?,
            jail_cards: reader.jail_cards(&rules, &form.player)?,
            jackpot: reader.jackpot(&rules, form.jackpot.as_ref())?,
            rounds_left: reader
                .rounds_left(&rules, form.rounds_left.as_ref())?,
            expert: stand_in("expert")?,
            files: reader.files,
            players,
            rules,
        })
    }
}

impl FileReader<'_> {
    /// Puts an error on the line of a span.
    fn at(&self, span: Range<usize>) -> impl Fn(Diagnostic) -> Diagnostic {
        move |error| self.document.error_at(span.clone(), error)
    }

    /// A name as it is if it `is_built_in`, or else as a file beside this one.
    fn path_of(&mut self, name: &str, is_built_in: bool) -> PathBuf {
        if is_built_in {
            return name.into();
        }
        let path = self.folder.join(name);
        self.files.push(path.clone());
        let is_a_word = !path.exists() && path.extension().is_none();
        if is_a_word && !Path::new(name).exists() { name.into() } else { path }
    }

    /// The rule set, with its house rules.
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

    /// The players' names, if they differ and are neither too few nor many.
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

    /// All about a player but what they hold.
    fn player(
        &mut self,
        rules: &RuleSet,
        form: &PlayerForm,
        name: &str,
    ) -> Result<PlayerEntry> {
        Ok(PlayerEntry {
            name: name.to_owned(),
            cash: self.document.within(
                "cash",
                &form.cash,
                0..=limits::PRICE,
            )?,
            token: self.token(rules, form)?,
            first_lap: form.first_lap,
            style: self.style(rules, form.plays.as_ref())?,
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

    /// How a player plays.
    fn style(
        &mut self,
        rules: &RuleSet,
        plays: Option<&Spanned<String>>,
    ) -> Result<Style> {
        let Some(text) = plays else {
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
                held.push(JailCard { deck, index, holder: SeatId(holder) });
            }
        }
        Ok(held)
    }

    /// The rounds that the game may yet last, with the one under way.
    fn rounds_left(
        &self,
        rules: &RuleSet,
        number: Option<&Number>,
    ) -> Result<u64> {
        let Some(number) = number else {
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

    /// The money on Free Parking.
    fn jackpot(&self, rules: &RuleSet, number: Option<&Number>) -> Result<i64> {
        let Some(number) = number else {
            return Ok(rules.house.jackpot_seed());
        };
        if !rules.house.has_jackpot() {
            let cause = "a jackpot needs its rule. Add house = [\"jackpot\"].";
            return Err(self.document.error_at(number.span(), cause));
        }
        self.document.within("jackpot", number, 0..=limits::PRICE)
    }
}
