//! Writes a review into the record of its game.

use avalanche_engine::Score;
use avalanche_records::{Node, NodeId, Record};
use avalanche_rules::Color;

use crate::{Mark, Mistake, Review};

impl Review {
    /// Adds the review to the record whose main line it judged, and keeps all that people wrote there.
    ///
    /// Each turn gets an `[%eval]`, unless the winner needs no further move. A mistake gets its glyph, a
    /// `[%blame]` with the advice, a `[%reason]` where there is one, and the better line as a variation. The tags get `WhiteAccuracy` and
    /// `BlackAccuracy`. An earlier review's remarks are replaced.
    pub fn annotate(&self, record: &mut Record) {
        let main_line: Vec<NodeId> = record.main_line().collect();
        for ((id, judgement), after) in
            main_line.into_iter().zip(&self.judgements).zip(self.evaluations.iter().skip(1))
        {
            if record[id].turn() != Some(judgement.turn) {
                break;
            }
            erase_earlier_review(&mut record[id]);
            // A program that reads #-0 as a number loses the winner.
            if let Some(score) =
                after.score.filter(|score| !matches!(score, Score::WinIn(0) | Score::LossIn(0)))
            {
                record[id].append_comment(&format!("[%eval {}]", score.to_string().trim_start_matches('+')));
            }
            if let Some(mistake) = &judgement.mistake {
                add_mistake(record, id, mistake);
            }
        }
        for side in Color::ALL {
            if let Some(accuracy) = self.accuracy(side) {
                let name = side.pick("WhiteAccuracy", "BlackAccuracy");
                record.tags_mut().set(name, &format!("{accuracy:.0}")).expect("the name is valid");
            }
        }
    }
}

fn label(mark: Mark) -> &'static str {
    match mark {
        Mark::Inaccuracy => "Inaccuracy:",
        Mark::Mistake => "Mistake:",
        Mark::Blunder => "Blunder:",
    }
}

fn add_mistake(record: &mut Record, id: NodeId, mistake: &Mistake) {
    let node = &mut record[id];
    // A person's own ! or ? stands: the comment names the mark in any case.
    if node.nags().iter().all(|nag| nag.symbol().is_none()) {
        node.add_nag(mistake.mark.nag());
    }
    node.append_comment(&format!("[%blame {}] {} {}.", mistake.blame, label(mistake.mark), mistake.advice));
    // Where the turn ends the game, the record shows why.
    if let Some(reason) = mistake.reason.as_ref().filter(|_| !mistake.refutation.is_empty()) {
        node.append_comment(&format!("[%reason] {}.", reason.text()));
    }
    let parent = node.parent().unwrap_or(NodeId::ROOT);
    // A line may run on past a draw by rule, and ends there.
    let _ = mistake.better.iter().try_fold(parent, |node, &turn| record.play(node, turn));
}

fn erase_earlier_review(node: &mut Node) {
    let mut comment = node.comment().to_owned();
    cut(&mut comment, "[%eval ", ']');
    cut(&mut comment, "[%reason] ", '.');
    let advice = cut(&mut comment, "[%blame ", '.').unwrap_or_default();
    if let Some(mark) = Mark::ALL.into_iter().find(|&mark| advice.contains(label(mark))) {
        node.remove_nag(mark.nag());
    }
    node.set_comment(&comment);
}

/// Takes out the first stretch from `opening` through `closing`.
fn cut(text: &mut String, opening: &str, closing: char) -> Option<String> {
    let start = text.find(opening)?;
    let end = start + text[start..].find(closing)?;
    Some(text.drain(start..=end).collect())
}
