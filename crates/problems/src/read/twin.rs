//! The changes that make a twin, in Popeye's words (`move c6 c7`) or a magazine's signs (`wKc6->c7`).

use avalanche_rules::{Color, Piece, Role, Square};

use super::{
    diagram::Diagram,
    error::ReadError,
    men::{KnightLetter, Men},
    words::{Fault, Words, bare, color, is, is_any, quoted},
};
use crate::Stipulation;

#[derive(Default)]
pub struct Twin {
    pub line: usize,
    /// As it is typed, if it is.
    pub letter: Option<char>,
    pub error: Option<ReadError>,
    /// It changes the twin before, and not the diagram.
    pub is_continued: bool,
    pub stipulation: Option<Stipulation>,
    changes: Vec<Change>,
}

enum Change {
    /// The man may become another on its way.
    Move(Named, Named),
    Exchange(Named, Named),
    Remove(Named),
    Add(Piece, Square),
}

/// A square, and what the composer says stands on it.
struct Named {
    square: Square,
    color: Option<Color>,
    role: Option<Role>,
}

impl Twin {
    pub fn at(line: usize) -> Twin {
        Twin { line, ..Twin::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.stipulation.is_none() && self.error.is_none()
    }

    /// Reads the change that begins with `word`.
    pub fn read<'a>(
        &mut self,
        word: &'a str,
        rest: &mut Words<'a>,
        knights: &mut KnightLetter,
    ) -> Result<(), Fault> {
        let mut men = |text: &str| {
            let men = Men::shape(bare(text))
                .ok_or_else(|| format!("a twin needs a square in place of {}", quoted(text)))?;
            let role = men.role()?;
            knights.check(men.letters)?;
            let (color, role) = (men.color, (!men.letters.is_empty()).then_some(role));
            Ok::<_, Fault>(
                men.squares.iter().map(|&square| Named { square, color, role }).collect::<Vec<_>>(),
            )
        };
        let mut list = |first: &str, rest: &mut Words| {
            let mut named = if first.is_empty() { Vec::new() } else { men(first)? };
            while let Some(text) =
                rest.pop_front_if(|text| named.is_empty() || Men::shape(bare(text)).is_some())
            {
                named.extend(men(text)?);
            }
            if named.is_empty() {
                Err(format!("{} needs a square after it", quoted(word)))
            } else {
                Ok(named)
            }
        };
        let pair = |named: Vec<Named>| {
            <[Named; 2]>::try_from(named).map_err(|_| format!("{} needs two squares", quoted(word)))
        };
        let arrow = |sign: &str| {
            word.split_once(sign)
                .filter(|(from, _)| !from.is_empty())
                .map(|(from, to)| Words::from([from, to]))
        };
        if is_any(word, "continued further") {
            self.is_continued = true;
        } else if is(word, "add") || word.starts_with('+') {
            let owner = rest.pop_front_if(|text| color(text).is_some()).and_then(color);
            for Named { square, color, role } in list(word.strip_prefix('+').unwrap_or_default(), rest)? {
                let color =
                    color.or(owner).ok_or("say whose man is added, as in \"add black Pa7\" or \"+bPa7\"")?;
                self.changes.push(Change::Add(Piece { color, role: role.unwrap_or(Role::Pawn) }, square));
            }
        } else if is_any(word, "remove rem") || word.starts_with('-') {
            self.changes.extend(
                list(word.strip_prefix('-').unwrap_or_default(), rest)?.into_iter().map(Change::Remove),
            );
        } else if is(word, "exchange") || arrow("<->").is_some() {
            let [one, other] = pair(list("", arrow("<->").as_mut().unwrap_or(rest))?)?;
            self.changes.push(Change::Exchange(one, other));
        } else if is(word, "move") || arrow("->").or(arrow("-")).is_some() {
            let [from, to] = pair(list("", arrow("->").or(arrow("-")).as_mut().unwrap_or(rest))?)?;
            self.changes.push(Change::Move(from, to));
        } else {
            let known = "move, add, remove or exchange men, or give another stipulation";
            return Err(format!("the twin {} is not supported: {known}", quoted(word)));
        }
        Ok(())
    }

    /// Makes the changes, and names each. A man that is moved or added takes the place of any that stands there.
    pub fn apply(&self, diagram: &mut Diagram) -> Result<Vec<String>, Fault> {
        let mut names = Vec::new();
        for change in &self.changes {
            let (piece, to, name) = match change {
                Change::Move(from, to) => {
                    let old = from.take(diagram)?;
                    let new =
                        Piece { color: to.color.unwrap_or(old.color), role: to.role.unwrap_or(old.role) };
                    if (new, to.square) == (old, from.square) {
                        return Err(format!("the man on {} stays as it is", to.square));
                    }
                    let end = if new == old { to.square.to_string() } else { label(new, to.square) };
                    (new, to.square, format!("{}->{end}", label(old, from.square)))
                }
                Change::Exchange(one, other) => {
                    let (first, second) = (one.take(diagram)?, other.take(diagram)?);
                    *diagram.at(one.square) = Some(second);
                    (
                        first,
                        other.square,
                        format!("{}<->{}", label(first, one.square), label(second, other.square)),
                    )
                }
                Change::Add(piece, square) => (*piece, *square, format!("+{}", label(*piece, *square))),
                Change::Remove(named) => {
                    names.push(format!("-{}", label(named.take(diagram)?, named.square)));
                    continue;
                }
            };
            names.extend(diagram.at(to).replace(piece).map(|old| format!("-{}", label(old, to))));
            names.push(name);
        }
        names.extend(self.stipulation.map(|stipulation| stipulation.to_string()));
        Ok(names)
    }
}

impl Named {
    fn take(&self, diagram: &mut Diagram) -> Result<Piece, Fault> {
        let Named { square, color, role } = *self;
        match diagram.at(square).take() {
            None => Err(format!("nothing stands on {square}")),
            Some(piece)
                if color.is_some_and(|color| color != piece.color)
                    || role.is_some_and(|role| role != piece.role) =>
            {
                Err(format!("the man on {square} is {}'s {}, and not the one named", piece.color, piece.role))
            }
            Some(piece) => Ok(piece),
        }
    }
}

fn label(piece: Piece, square: Square) -> String {
    format!("{}{}{square}", piece.color.pick('w', 'b'), piece.role.letter())
}
