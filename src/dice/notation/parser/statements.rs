//! Reads the statements of a program.

use super::{DiceParser, assignments, error_in_name, names};
use crate::dice::notation::{
    Block, Choice, Domain, Name, Node, Snippet, Statement,
};
use crate::text::grammar::{Language, is_in_name};
use crate::text::{Result, commas, limits, quoted};

impl DiceParser<'_> {
    pub fn program(&mut self) -> Result<Node> {
        let statements = self.statements(false)?;
        let offset = self.scanner.spaces().place();
        let result = self.result(!statements.is_empty())?;
        if statements.is_empty() {
            return Ok(result);
        }
        let block = Block { statements, result, offset };
        for statement in block.all() {
            let Statement::Given { offset, .. } = statement else { continue };
            let cause = "a program with choices cannot have `given`. Use `if` \
                to give the other rounds a result.";
            self.require(!block.has_choices(), *offset, cause)?;
        }
        Ok(Node::Block(block.into()))
    }

    /// The last expression of the text, which may have a `;` after it.
    fn result(&mut self, has_statements: bool) -> Result<Node> {
        if has_statements && self.is_at_end() {
            return Err(self.scanner.error(
                "the result is missing. End with the value that you ask \
                 about, as in let a = d20; a + a",
            ));
        }
        let start = self.scanner.clone();
        let result = self.expression()?;
        if has_statements && self.scanner.spaces().sees(";") {
            if !self.is_at_end() || assignments::is_update(&start, &result) {
                return Err(assignments::unused_value(&start));
            }
            self.scanner.take(";");
        } else if self.is_at_end() {
            self.scanner.spaces().take(";");
        }
        Ok(result)
    }

    fn is_at_end(&self) -> bool {
        let mut ahead = self.scanner.clone();
        ahead.spaces().take(";");
        ahead.spaces().peek().is_none()
    }

    /// Refuses a statement or a result that is longer than a formula may be.
    /// That bounds the depth of its tree.
    pub fn require_short_statement(&self) -> Result<()> {
        if self.scanner.place() - self.statement_start <= limits::CHARACTERS {
            return Ok(());
        }
        let cause = format!(
            "this is past the limit of {} characters in one expression or \
             statement. Name its parts with `let`.",
            commas(limits::CHARACTERS)
        );
        self.refuse(self.statement_start, cause)
    }

    fn statements(&mut self, is_in_loop: bool) -> Result<Vec<Statement>> {
        let mut all = Vec::new();
        while let Some(statement) = self.statement(is_in_loop)? {
            all.push(statement);
        }
        self.refuse_foreign_change().map(|()| all)
    }

    fn statement(&mut self, is_in_loop: bool) -> Result<Option<Statement>> {
        let offset = self.scanner.spaces().place();
        self.require_few_names()?;
        self.statement_start = offset;
        Ok(Some(if self.keyword("let") {
            self.let_statement()?
        } else if self.keyword("set") {
            Statement::Set(self.changes()?)
        } else if self.keyword("while") {
            self.while_loop(offset)?
        } else if self.keyword("for") {
            self.for_loop()?
        } else if !self.keyword("given") {
            return self.conditional(is_in_loop);
        } else if is_in_loop {
            let cause = "`given` cannot be in a loop. Use `set` to note what \
                happened, and put the `given` after the `end;`.";
            return self.refuse(offset, cause);
        } else {
            let condition = self.condition()?.node;
            self.semicolon()?;
            Statement::Given { offset, condition }
        }))
    }

    /// An `if` with `do`, if one comes next. One with `then` is a value, and is
    /// left unread.
    fn conditional(&mut self, is_in_loop: bool) -> Result<Option<Statement>> {
        let start = self.scanner.clone();
        let condition = self.keyword("if").then(|| self.condition());
        let opening = self.scanner.spaces().place();
        let (Some(Ok(condition)), true) = (condition, self.keyword("do"))
        else {
            *self.scanner = start;
            return Ok(None);
        };
        let then = self.inner_statements(is_in_loop)?;
        let mut otherwise = Vec::new();
        if self.keyword("else") {
            self.statement_start = self.scanner.place();
            let chained = self.nested(|this| this.conditional(is_in_loop))?;
            if let Some(next) = chained {
                let otherwise = vec![next];
                return Ok(Some(Statement::If { condition, then, otherwise }));
            }
            otherwise = self.inner_statements(is_in_loop)?;
        }
        self.end(opening)?;
        Ok(Some(Statement::If { condition, then, otherwise }))
    }

    fn semicolon(&mut self) -> Result<()> {
        if self.scanner.spaces().take(";") {
            return Ok(());
        }
        let cause = "a `;` belongs here, to end the statement";
        Err(self.scanner.error_before(cause))
    }

    fn snippet(&mut self) -> Result<Snippet> {
        let start = self.scanner.spaces().place();
        let node = self.nested(Self::expression)?;
        Ok(Snippet { node, text: self.scanner.typed_since(start) })
    }

    fn condition(&mut self) -> Result<Snippet> {
        let condition = self.snippet()?;
        self.require_comparison(&condition.node)?;
        Ok(condition)
    }

    fn while_loop(&mut self, offset: usize) -> Result<Statement> {
        let condition = self.condition()?.node;
        let outer = self.scope.tested.len();
        self.scope.tested.extend(condition.free_names());
        let body = self.body()?;
        self.scope.tested.truncate(outer);
        Ok(Statement::While { offset, condition, body })
    }

    fn body(&mut self) -> Result<Vec<Statement>> {
        let opening = self.scanner.spaces().place();
        if !self.keyword("do") {
            return Err(self.scanner.error_before(
                "`do` belongs here, as in while n < 3 do set n = n + 1; end;",
            ));
        }
        let body = self.inner_statements(true)?;
        self.end(opening).map(|()| body)
    }

    /// The statements after a `do` or an `else`. Their names end with them.
    fn inner_statements(&mut self, is_in_loop: bool) -> Result<Vec<Statement>> {
        let outer = self.scope.stack.len();
        let body = self.nested(|parser| parser.statements(is_in_loop))?;
        self.scope.stack.truncate(outer);
        if ["end", "else"].iter().any(|word| self.scanner.sees(word)) {
            self.require_no_hiding(&body)?;
        }
        Ok(body)
    }

    fn end(&mut self, opening: usize) -> Result<()> {
        if self.keyword("end") {
            self.scanner.spaces().take(";");
            return Ok(());
        }
        // Whatever stands in place of the `end` may be the real mistake.
        let start = self.scanner.clone();
        if !self.is_at_end() {
            self.expression()?;
        }
        if !self.is_at_end() {
            return Err(assignments::unused_value(&start));
        }
        let cause = "this `do` has no `end`. Close it with `end;` before the \
                     result.";
        self.refuse(opening, cause)
    }

    /// Reads a name, which has no slot until it enters the scope.
    fn new_name(&mut self) -> Result<Name> {
        let offset = self.scanner.spaces().place();
        let text = self.scanner.take_while(is_in_name).to_lowercase();
        match error_in_name(&text) {
            Some(cause) => self.refuse(offset, cause),
            None => Ok(Name { offset, text, slot: 0, is_pool: false }),
        }
    }

    fn require_few_names(&self) -> Result<()> {
        if self.scope.slots <= limits::NAMES {
            return Ok(());
        }
        let cause = format!(
            "this is past the limit of {} names. Use a loop, or change a name \
             with `set`.",
            limits::NAMES
        );
        self.refuse(self.statement_start, cause)
    }

    fn let_statement(&mut self) -> Result<Statement> {
        let name = self.new_name()?;
        self.equals_sign()?;
        let start = self.scanner.clone();
        let is_rival = self.keyword("rival");
        let keeps = self.opens("keep");
        if !keeps && !self.opens("choose") {
            *self.scanner = start;
            return self.named_roll(name);
        }
        let domain = self.domain(keeps)?;
        self.close(')')?;
        let name = self.scope.enter(name, keeps);
        if keeps {
            self.pools.several.insert(name.slot);
        }
        let next = self.scanner.peek_past_spaces();
        if next.is_some_and(|sign| "+-*/%<>=".contains(sign)) {
            return Err(self.scanner.spaces().error(names::CHOICE_ALONE));
        }
        let condition =
            self.keyword("where").then(|| self.where_rule()).transpose()?;
        self.semicolon()?;
        let choice = Choice { name, domain, condition, is_rival };
        Ok(Statement::Choose(choice.into()))
    }

    fn where_rule(&mut self) -> Result<Node> {
        let offset = self.scanner.spaces().place();
        let rule = self.condition()?.node;
        let cause = "`where` cannot roll dice. Roll them before the choice, \
            and name them with `let`.";
        self.require(!rule.has_dice(), offset, cause).map(|()| rule)
    }

    /// Steps over a `word` and a `(`, if both come next.
    fn opens(&mut self, word: &str) -> bool {
        self.scanner.spaces().peek_past_word(word) == Some('(')
            && self.keyword(word)
            && self.scanner.spaces().take("(")
    }

    fn domain(&mut self, must_be_pool: bool) -> Result<Domain> {
        let offset = self.scanner.spaces().place();
        let first = self.snippet()?;
        if !must_be_pool && self.scanner.spaces().take("..") {
            return Ok(Domain::Range([first, self.snippet()?].into()));
        } else if first.node.is_pool() {
            self.require_plain_members(&first.node)?;
            return Ok(Domain::Pool(first));
        }
        let cause = if must_be_pool {
            "`keep` takes a pool, as in let hand = 5d6; let kept = keep(hand);"
        } else {
            "a range or a pool belongs here, as in 1..10 or {2, 3, 5}"
        };
        self.refuse(offset, cause)
    }

    fn changes(&mut self) -> Result<Vec<(Name, Node)>> {
        let mut changes: Vec<(Name, Node)> = Vec::new();
        loop {
            let typed = self.new_name()?;
            let name = self.scope.to_change(self.scanner, &typed)?;
            let is_new = changes.iter().all(|other| other.0.slot != name.slot);
            let cause = "this name is set twice at once. Use a second `set`.";
            self.require(is_new, name.offset, cause)?;
            self.equals_sign()?;
            let value = self.nested(Self::expression)?;
            if name.is_pool && self.may_have_several(&value) {
                self.pools.several.insert(name.slot);
            }
            changes.push((name, value));
            if !self.scanner.spaces().take(",") {
                self.semicolon()?;
                return Ok(changes);
            }
        }
    }

    fn for_loop(&mut self) -> Result<Statement> {
        let name = self.new_name()?;
        if !self.keyword("in") {
            let cause = "`in` belongs here, as in for i in 1..10 do";
            return Err(self.scanner.error(cause));
        }
        let offset = self.scanner.spaces().place();
        let domain = self.domain(false)?;
        if let [first, last] = domain.parts()
            && !self.scope.uses_name_since(offset)
            && let Some(first) = first.node.constant()
            && last.node.constant().is_some_and(|last| last < first)
        {
            let cause = "this range is empty, as `for` only counts up. Put the \
                lower end first; to count down from 10, use 11 - i.";
            return self.refuse(offset, cause);
        }
        let name = self.scope.enter_counter(name);
        let body = self.body()?;
        self.scope.stack.pop();
        Ok(Statement::For { name, domain, body })
    }

    fn equals_sign(&mut self) -> Result<()> {
        if let Some(sign) = assignments::foreign_sign(self.scanner.spaces()) {
            return Err(self.scanner.error(format!(
                "`{sign}` gives no value here. Write one `=` and the whole \
                 value, as in let n = 0; set n = n + 1;"
            )));
        } else if self.scanner.take("=") {
            return Ok(());
        }
        Err(self.scanner.error("`=` belongs here, as in let a = d20; a + a"))
    }

    /// Reads a `let` that is part of a value, from after the keyword.
    pub fn binding(&mut self) -> Result<Node> {
        let name = self.new_name()?;
        let offset = name.offset;
        self.equals_sign()?;
        let statements = vec![self.named_roll(name)?];
        let result = self.expression()?;
        self.scope.stack.pop();
        Ok(Node::Block(Block { statements, result, offset }.into()))
    }

    /// The rest of a `let`, from its roll to its `;`. The `name` is then in
    /// scope.
    fn named_roll(&mut self, name: Name) -> Result<Statement> {
        let roll = self.nested(Self::expression)?;
        if !self.scanner.spaces().take(";") {
            return Err(self.scanner.error_before(format!(
                "a `;` belongs here, and then what to do with {}, as in let a \
                 = d20; a + a",
                quoted(&name.text)
            )));
        }
        let name = self.scope.enter(name, roll.is_pool());
        if self.has_several(&roll) {
            self.pools.several.insert(name.slot);
        }
        Ok(Statement::Let(name, roll))
    }
}
