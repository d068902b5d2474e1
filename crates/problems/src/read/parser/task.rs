//! The words that say what is asked: the stipulation, and how many solutions it has.

use super::{Parser, Section};
use crate::{
    Stipulation,
    read::words::{Fault, Words, bare, is, stipulation},
};

impl Parser {
    /// Returns whether the word begins such a part.
    pub(super) fn take_task(&mut self, word: &str, rest: &mut Words) -> Result<bool, Fault> {
        if let Some(stipulation) = stipulation(word, rest) {
            self.stipulate(&stipulation)?;
        } else if let Ok(number) = word.parse()
            && rest.pop_front_if(|next| is(bare(next), "solutions")).is_some()
        {
            self.intend(number)?;
        } else if let Some(branches) = branches(word)
            // A problem's number may be 2.1.
            && (branches.len() > 2 || self.draft.has_position() && !self.follows_blank)
        {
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

/// `2.1.1.1` or `2.1;1.1`: the turns that work at each ply, where a first 0 has White begin.
fn branches(word: &str) -> Option<Vec<usize>> {
    const MOST_PLIES: usize = 20;
    let digit = |part: &str| part.parse().ok().filter(|_| part.len() == 1);
    let branches: Vec<usize> = word.split(['.', ';']).take(MOST_PLIES).map(digit).collect::<Option<_>>()?;
    (branches.len() > 1).then_some(branches)
}
