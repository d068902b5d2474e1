//! The words that say what is asked: the stipulation, and how many solutions it has.

use super::{Parser, Section};
use crate::{
    Stipulation,
    read::words::{Fault, Words, bare, is, is_fen, is_stipulation},
};

const NAMES: [(&str, &str); 6] = [
    ("mate", "#"),
    ("stalemate", "="),
    ("selfmate", "s#"),
    ("selfstalemate", "s="),
    ("helpmate", "h#"),
    ("helpstalemate", "h="),
];

impl Parser {
    /// Returns whether the word begins such a part.
    pub(super) fn take_task(&mut self, word: &str, rest: &mut Words) -> Result<bool, Fault> {
        if let Some(stipulation) = stipulation(word, rest) {
            self.stipulate(&stipulation)?;
        } else if let Ok(number) = word.parse()
            && rest.pop_front_if(|next| is(bare(next), "solutions")).is_some()
        {
            self.intend(number)?;
        } else if let Some(branches) = branches(word) {
            self.intend(branches.iter().skip_while(|&&number| number == 0).product())?;
            self.draft.white_to_play |= branches[0] == 0;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn stipulate(&mut self, text: &str) -> Result<(), Fault> {
        let (is_twins, draft) = (self.section == Section::Twin, &self.draft);
        let comes_again = draft.stipulation.is_some() || draft.numbered.is_some() && self.follows_blank;
        self.begin_part(comes_again && !is_twins);
        let place = self
            .draft
            .twins
            .last_mut()
            .filter(|_| is_twins)
            .map_or(&mut self.draft.stipulation, |twin| &mut twin.stipulation);
        match place.replace(text.parse::<Stipulation>().map_err(|error| error.to_string())?) {
            Some(first) => Err(format!("it already has the stipulation {first}: make the second a twin")),
            None => Ok(()),
        }
    }

    pub(super) fn intend(&mut self, solutions: usize) -> Result<(), Fault> {
        self.begin_part(self.follows_blank);
        // The number is that of every twin.
        self.section = Section::None;
        match self.draft.intended.replace(solutions) {
            _ if solutions == 0 => Err("a problem needs one solution or more".into()),
            Some(first) if first != solutions => Err(format!("its number of solutions is already {first}")),
            _ => Ok(()),
        }
    }
}

/// The signs of one that may be spread over words, as in `h # 2` or `Helpmate in 2 moves`.
pub fn stipulation(word: &str, rest: &mut Words) -> Option<String> {
    let is_number = |word: &str| word.starts_with(|digit: char| digit.is_ascii_digit());
    let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let mut text = match (named, rest.front(), rest.get(1)) {
        (Some((_, signs)), Some(&"in"), Some(length)) if is_number(length) => {
            rest.pop_front();
            (*signs).to_owned()
        }
        (None, Some(goal), _) if ["h", "s", "H", "S"].contains(&word) && is_stipulation(goal) => {
            format!("{word}{}", bare(rest.pop_front()?))
        }
        _ if is_stipulation(word) && !is_fen(word) => word.to_owned(),
        _ => return None,
    };
    let length = rest.pop_front_if(|_| !text.contains(|digit: char| digit.is_ascii_digit()));
    text.extend(length.map(bare));
    rest.pop_front_if(|word| is(bare(word), "moves") && named.is_some());
    Some(text)
}

/// `2.1.1.1` or `2.1;1.1`: the turns that work at each ply, where a first 0 has White begin.
fn branches(word: &str) -> Option<Vec<usize>> {
    const MOST_PLIES: usize = 20;
    let digit = |part: &str| part.parse().ok().filter(|_| part.len() == 1);
    let branches: Vec<usize> = word.split(['.', ';']).take(MOST_PLIES).map(digit).collect::<Option<_>>()?;
    (branches.len() > 1).then_some(branches)
}
