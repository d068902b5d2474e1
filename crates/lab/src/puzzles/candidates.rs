//! Finds the positions of self-play that may be puzzles, and proves which are.

use avalanche_engine::{
    Score,
    raw::prover::{ProofTable, Prover, Stopped},
};
use avalanche_matches::progress::Progress;
use avalanche_rules::{
    Bitboard, Game, Position, Turn, Variant,
    raw::{RawPosition, attacks},
};
use avalanche_study::raw::puzzle::{MAX_MOVES, Puzzle, Stage, has_cook, main_line};

use super::selection::{Find, material_lead};
use crate::shard::ScoredGame;

pub const TABLE_ENTRIES: usize = 1 << 20;
/// A proof that needs more is given up. This also keeps the server's answers quick.
const NODES_A_PROOF: u64 = 12_000_000;
/// A turn that wins is nearly always proved within this, while ruling one out can take far longer.
const NODES_A_GLANCE: u64 = 60_000;
/// Where it takes more to rule out a quicker win, the proof itself is out of reach.
const NODES_FOR_A_QUICKER_WIN: u64 = NODES_A_PROOF / 40;
/// A side that is further ahead, in pawns, needs no puzzle to win.
const GREATEST_LEAD: i32 = 15;
/// The turns after which a shuffled back rank, or an ending of scattered pieces, looks like any game.
const TURNS_TO_SETTLE: usize = 16;

/// A position in which the engine claimed a forced win, or did so on its next turn.
pub struct Candidate {
    /// Which game it comes from.
    source: usize,
    /// One turn long: the opponent's last.
    game: Game,
    played: Turn,
}

pub fn of_game(scored: &ScoredGame, source: usize) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let is_won = |ply: usize| matches!(scored.turns.get(ply), Some((_, Some(Score::WinIn(_)))));
    for (ply, ((before, last, _), &(played, _))) in
        (1..).zip(scored.replay().zip(scored.turns.iter().skip(1)))
    {
        if (is_won(ply) || is_won(ply + 2)) && is_natural(scored, ply) {
            candidates.extend(standard_game(&before, last).map(|game| Candidate { source, game, played }));
        }
    }
    candidates.retain(|candidate| material_lead(candidate.game.position()) <= GREATEST_LEAD);
    candidates
}

pub fn is_natural(scored: &ScoredGame, ply: usize) -> bool {
    ply > TURNS_TO_SETTLE || !scored.start.variant().is_960() && scored.start.board().occupied().len() > 28
}

/// One turn under the standard rules, to which another variant's castling rights do not carry over.
pub fn standard_game(before: &Position, turn: Turn) -> Option<Game> {
    let castles_otherwise = before.variant().is_960() || before.variant().is_reversed();
    let before = if castles_otherwise { before.with_castling_rooks(Bitboard::EMPTY) } else { *before };
    let mut game = Game::new(Position::from_fen(&before.fen(), Variant::STANDARD).ok()?);
    game.play(turn).ok()?;
    game.outcome().is_none().then_some(game)
}

/// Level positions with many men make the most natural puzzles, and pushed defenders are the rarest.
fn priority(Candidate { game, played, .. }: &Candidate) -> i32 {
    let position = game.position();
    let pushes_defender = played
        .mv()
        .zip(played.push())
        .is_some_and(|(mv, push)| attacks::pawn(!position.side_to_move(), push.from()).contains(mv.to()));
    20 * i32::from(pushes_defender) + position.board().occupied().len() as i32
        - 2 * material_lead(position).abs()
}

/// Tries each length of win in turn, on the most promising positions first, until its `nodes` are spent.
pub fn examine(mut candidates: Vec<Candidate>, nodes: u64) -> Vec<Find> {
    candidates.sort_by_cached_key(|candidate| -priority(candidate));
    let (mut work, mut finds) = (Work { table: ProofTable::new(TABLE_ENTRIES), spent: 0 }, Vec::new());
    for moves in 1..=MAX_MOVES {
        let progress = Progress::new(0, candidates.len() as u64, "candidates");
        work.spent = 0;
        // Those stay whose turn may need more moves.
        candidates.retain(|candidate| {
            let Candidate { game, played, .. } = candidate;
            let wins = work.spent < nodes
                && work.within(NODES_A_GLANCE, game, |prover| prover.wins(game.position(), *played, moves))
                    == Some(true);
            if wins && let Some(line) = work.sound_line(game, moves) {
                finds.extend(puzzles_along(candidate, &line));
            }
            progress.advance(1, format!("Wins in {moves}; {} found in all", finds.len()));
            !wins
        });
    }
    finds
}

struct Work {
    table: ProofTable,
    /// In nodes.
    spent: u64,
}

impl Work {
    fn within<T>(
        &mut self,
        nodes: u64,
        game: &Game,
        prove: impl FnOnce(&mut Prover) -> Result<T, Stopped>,
    ) -> Option<T> {
        let mut should_stop = |spent| spent > nodes;
        let mut prover = Prover::new(&mut self.table, game, &mut should_stop);
        let proved = prove(&mut prover);
        self.spent += prover.nodes;
        proved.ok()
    }

    /// The main line, if one move wins in `moves`, none sooner, and the proof is within reach.
    fn sound_line(&mut self, game: &Game, moves: u32) -> Option<Vec<Stage>> {
        let position = game.position();
        self.within(NODES_FOR_A_QUICKER_WIN, game, |prover| prover.keys(position, moves - 1, &|_| true))
            .filter(Vec::is_empty)?;
        let keys = self.within(NODES_A_PROOF, game, |prover| prover.keys(position, moves, &has_cook));
        let keys = keys.filter(|keys| !has_cook(keys))?;
        self.within(NODES_A_PROOF, game, |prover| main_line(prover, position, moves, keys))
    }
}

/// Each later stage of a line begins a shorter puzzle, which is proved already.
fn puzzles_along(candidate: &Candidate, line: &[Stage]) -> Vec<Find> {
    let later_games = line.iter().map(|stage| standard_game(&stage.after(stage.key()), stage.reply?));
    let games = [Some(candidate.game.clone())].into_iter().chain(later_games);
    let find = |(index, game): (usize, Option<Game>)| {
        let line = line
            .get(index..)
            .filter(|line| line.first().is_some_and(|stage| stage.moves > 0 && !has_cook(&stage.keys)))?;
        let puzzle = Puzzle::of_line(game?, line);
        (!puzzle.themes.is_empty()).then(|| Find::new(puzzle, line, candidate.source))
    };
    games.enumerate().filter_map(find).collect()
}
