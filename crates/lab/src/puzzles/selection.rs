//! Chooses, from all that were proved, the puzzles that a person would most enjoy.

use std::{cmp::Reverse, collections::HashSet};

use avalanche_rules::{Color, Position, Role, Square};
use avalanche_study::raw::puzzle::{MAX_MOVES, Puzzle, Stage, Theme};

/// How many puzzles each round takes of a theme. The first three mostly come together, so they share a share.
fn share(theme: Theme) -> usize {
    match theme {
        Theme::SelfCheck | Theme::PushedPromotion | Theme::UnderPromotion => 1,
        _ => 3,
    }
}

pub struct Find {
    puzzle: Puzzle,
    /// Which game it comes from.
    source: usize,
    appeal: i32,
    pattern: Pattern,
}

/// The loser's king, and the piece and landing squares of each winning turn, whatever the colours or the
/// wing. Two puzzles that share this feel like one.
type Pattern = (usize, Vec<(Option<Role>, [Option<usize>; 2])>);

impl Find {
    pub fn new(puzzle: Puzzle, line: &[Stage], source: usize) -> Find {
        Find { appeal: appeal(&puzzle, line), pattern: pattern(line), puzzle, source }
    }
}

/// For the side to move, in pawns.
pub fn material_lead(position: &Position) -> i32 {
    let worth = |color: Color| -> i32 {
        let values =
            [(Role::Pawn, 1), (Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 5), (Role::Queen, 9)];
        values
            .into_iter()
            .map(|(role, value)| value * position.board().pieces(color, role).len() as i32)
            .sum()
    };
    let coming_queen = 8 * i32::from(position.pending_choice().is_some());
    worth(position.side_to_move()) + coming_queen - worth(!position.side_to_move())
}

fn appeal(puzzle: &Puzzle, line: &[Stage]) -> i32 {
    let board = puzzle.position().board();
    let extra_queens: usize =
        Color::ALL.map(|color| board.pieces(color, Role::Queen).len().saturating_sub(1)).iter().sum();
    let other_moves = |stage: &Stage| stage.keys.iter().map(|key| key.mv()).collect::<HashSet<_>>().len() - 1;
    let virtues = 15 * usize::from(puzzle.themes.contains(&Theme::OnePush))
        + 10 * usize::from(line[0].keys.len() == 1)
        + board.occupied().len().min(20);
    let faults = 8 * extra_queens
        + 6 * line.iter().map(other_moves).sum::<usize>()
        + 5 * usize::from(puzzle.position().is_check());
    let lead = material_lead(puzzle.position());
    virtues as i32 - faults as i32 - 3 * (lead - 2).max(0) - (-lead - 6).max(0)
}

fn pattern(line: &[Stage]) -> Pattern {
    let winner = line[0].position.side_to_move();
    let king = line[0].position.board().king(!winner);
    let seen = |square: Square| square.index() ^ winner.pick(0, 56) ^ if king.file() < 4 { 7 } else { 0 };
    let stages = line.iter().map(|stage| {
        let (mv, push) = (stage.key().mv(), stage.key().push().filter(|_| stage.keys.len() == 1));
        let role = mv.and_then(|mv| stage.position.board().role_at(mv.from()));
        (role, [mv.map(|mv| seen(mv.to())), push.map(|push| seen(push.to()))])
    });
    (seen(king), stages.collect())
}

/// Each theme and length takes its best in turn, so the rare ones are not crowded out. No game and no
/// pattern is used twice.
pub fn select(mut finds: Vec<Find>, count: usize) -> Vec<Puzzle> {
    finds.sort_by_key(|find| Reverse(find.appeal));
    let mut queues = Vec::new();
    for moves in (1..=MAX_MOVES).rev() {
        for theme in Theme::ALL {
            let fits = move |find: &&Find| find.puzzle.moves == moves && find.puzzle.themes.contains(&theme);
            queues.push((share(theme), finds.iter().filter(fits)));
        }
    }
    let (mut sources, mut patterns, mut ids) = (HashSet::new(), HashSet::new(), HashSet::new());
    let mut is_new = |find: &&Find| {
        let is_known = sources.contains(&find.source) || patterns.contains(&find.pattern);
        !is_known
            && ids.insert(find.puzzle.id.clone())
            && sources.insert(find.source)
            && patterns.insert(find.pattern.clone())
    };
    let mut chosen = Vec::new();
    loop {
        let before = chosen.len();
        for (share, queue) in &mut queues {
            chosen.extend(queue.filter(&mut is_new).take(*share).map(|find| find.puzzle.clone()));
        }
        if chosen.len() == before || chosen.len() >= count {
            chosen.truncate(count);
            return chosen;
        }
    }
}
