//! The positions of the shards, packed small, each with what the network should say of it.

use std::path::PathBuf;

use anyhow::Result;
use avalanche_engine::{
    Score,
    raw::{bare_king, value_of, weights::VALUE_SCALE},
};
use avalanche_rules::{
    Bitboard, Color, Move, Piece, Position, Role, Square, Turn, Variant,
    raw::{self, RawPosition},
};

use crate::shard::{self, ScoredGame};

/// One game in this many is kept out of training, to measure it by. The start decides, so more shards
/// change no game's lot, and both games of a pair share theirs.
const VALIDATION_SHARE: u64 = 40;

/// A step that is worse by this value is taught as e times less likely.
const TEMPERATURE: f32 = 40.0;

/// The shares of the policy that the MultiPV lines of a position give to each step.
#[derive(Clone)]
pub struct SoftTargets {
    moves: Vec<(Move, f32)>,
    /// Those after the best move.
    pushes: Vec<(Option<Square>, f32)>,
}

impl SoftTargets {
    /// The line that was played comes first. A proved result tells the steps apart too little.
    fn of(lines: &[(Turn, Score)]) -> Option<SoftTargets> {
        let (best, _) = lines.first().filter(|(_, score)| matches!(score, Score::Centipawns(_)))?;
        let (pushes, others): (Vec<_>, Vec<_>) = lines.iter().partition(|(turn, _)| turn.mv() == best.mv());
        let pushes: Vec<_> = pushes
            .iter()
            .map(|(turn, score)| (turn.push().map(|push| push.from()), stored_value(*score)))
            .collect();
        let first = (best.mv()?, pushes.iter().map(|&(_, value)| value).max()?);
        let others = others.iter().filter_map(|(turn, score)| Some((turn.mv()?, stored_value(*score))));
        let moves: Vec<_> = others.chain([first]).filter(|(mv, _)| !mv.is_en_passant()).collect();
        Some(SoftTargets { moves: softmax(&moves), pushes: softmax(&pushes) })
    }
}

fn softmax<T: Copy>(values: &[(T, i16)]) -> Vec<(T, f32)> {
    let best = values.iter().map(|&(_, value)| value).max().map_or(0.0, f32::from);
    let odds = |value: i16| ((f32::from(value) - best) / TEMPERATURE).exp();
    let total: f32 = values.iter().map(|&(_, value)| odds(value)).sum();
    values.iter().map(|&(step, value)| (step, odds(value) / total)).collect()
}

fn share_of<T: PartialEq>(shares: &[(T, f32)], step: &T) -> f32 {
    shares.iter().find(|(other, _)| other == step).map_or(0.0, |&(_, share)| share)
}

#[derive(Clone)]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for each piece, in the order of their squares.
    pieces: [u8; 16],
    side_to_move: Color,
    variant: Variant,
    /// The files of the rooks with which the side to move may castle.
    castling_files: u8,
    /// The points that the side to move should expect, in 65535ths.
    target: u16,
    /// What the search found, in the evaluation's units.
    pub score: Option<i16>,
    /// Whether the move played was quiet, and no answer to a check. Only then does it teach the quiet head.
    pub is_quiet: bool,
    /// The move played, unless it was en passant, which a sample cannot hold, or lost by force.
    pub mv: Option<Move>,
    pushed: Option<Square>,
    pub soft_targets: Option<Box<SoftTargets>>,
}

impl Sample {
    /// One that teaches only the tactical head.
    fn unplayed(position: &Position, target: f32) -> Option<Sample> {
        let board = position.board();
        if bare_king::value(position).is_some() {
            return None;
        }
        let mut pieces = [0; 16];
        for (place, (_, piece)) in board.iter().enumerate() {
            pieces[place / 2] |= ((piece.color.index() * 8 + piece.role.index()) as u8) << (place % 2 * 4);
        }
        let us = position.side_to_move();
        Some(Sample {
            occupied: board.occupied(),
            pieces,
            side_to_move: us,
            variant: position.variant(),
            castling_files: (position.castling_rooks().0 >> us.pick(0, 56)) as u8,
            target: (target * 65_535.0).round() as u16,
            score: None,
            is_quiet: false,
            mv: None,
            pushed: None,
            soft_targets: None,
        })
    }

    fn new(
        position: &Position,
        turn: Turn,
        score: Score,
        target: f32,
        lines: Option<&Vec<(Turn, Score)>>,
    ) -> Option<Sample> {
        let mv = turn.mv()?;
        Some(Sample {
            score: Some(stored_value(score)),
            is_quiet: position.is_quiet(mv) && !position.is_check(),
            mv: Some(mv).filter(|mv| !mv.is_en_passant() && !matches!(score, Score::LossIn(_))),
            pushed: turn.push().map(|push| push.from()),
            soft_targets: lines.and_then(|lines| SoftTargets::of(lines)).map(Box::new),
            ..Sample::unplayed(position, target)?
        })
    }

    /// The share of the policy that a move should get.
    #[inline(always)]
    pub fn move_target(&self, mv: Move) -> f32 {
        self.soft_targets.as_ref().map_or(f32::from(self.mv == Some(mv)), |soft| share_of(&soft.moves, &mv))
    }

    /// The same for a push after the move played.
    #[inline(always)]
    pub fn push_target(&self, pawn: Square) -> f32 {
        let pawn = Some(pawn);
        self.soft_targets
            .as_ref()
            .map_or(f32::from(self.pushed == pawn), |soft| share_of(&soft.pushes, &pawn))
    }

    pub fn position(&self) -> Option<Position> {
        let pieces = self.occupied.into_iter().enumerate().map(|(place, square)| {
            let code = usize::from(self.pieces[place / 2] >> (place % 2 * 4));
            (square, Piece { color: Color::ALL[code >> 3 & 1], role: Role::ALL[code & 7] })
        });
        let rooks = Bitboard(u64::from(self.castling_files) << self.side_to_move.pick(0, 56));
        Some(raw::position_of(self.variant, pieces, self.side_to_move).ok()?.with_castling_rooks(rooks))
    }

    pub fn target(&self) -> f32 {
        f32::from(self.target) / 65_535.0
    }
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// A score in the network's units.
fn stored_value(score: Score) -> i16 {
    match score {
        Score::Centipawns(score) => value_of(score).clamp(-20_000, 20_000) as i16,
        Score::WinIn(_) => i16::MAX,
        Score::LossIn(_) => -i16::MAX,
    }
}

fn expected_points(score: Score) -> f32 {
    sigmoid(f32::from(stored_value(score)) / VALUE_SCALE as f32)
}

/// TD(λ): a position's target blends its own score with the next position's target, back from the result.
/// So it knows more than one search did, and is less noisy than the result. A random turn cuts the chain.
pub fn add_game(game: &ScoredGame, lambda: f32, samples: &mut Vec<Sample>) -> Result<()> {
    let turns: Vec<_> = game.replay().collect();
    // Not the last position's side to move, which a choice that ends the game leaves as it was.
    let mut later =
        turns.last().map(|(position, ..)| game.half_points(!position.side_to_move()) as f32 / 2.0);
    for (ply, (position, turn, score)) in turns.into_iter().enumerate().rev() {
        // The other MultiPV lines show what a worse move or push leads to, as the search mostly meets it.
        for &(other, score) in game.multi_pv.get(&ply).into_iter().flatten().filter(|line| line.0 != turn) {
            let next = position.play(other)?;
            if next.pending_choice().is_none() && !next.is_check() && !next.is_self_check() {
                samples.extend(Sample::unplayed(&next, expected_points(-score)));
            }
        }
        let position = &position.after_choice(turn.choice())?;
        later = score.map(|score| {
            let own = expected_points(score);
            let target = later.map_or(own, |later| own + lambda * (1.0 - later - own));
            samples.extend(Sample::new(position, turn, score, target, game.multi_pv.get(&ply)));
            target
        });
    }
    Ok(())
}

#[derive(Default)]
pub struct Samples {
    pub training: Vec<Sample>,
    pub validation: Vec<Sample>,
}

pub fn load(training: &[PathBuf], validation: &[PathBuf], lambda: f32) -> Result<Samples> {
    let (mut samples, apart) = (Samples::default(), shard::find(validation)?);
    for path in shard::find(&[validation, training].concat())? {
        for game in shard::read(&path)? {
            let validates = if apart.is_empty() {
                game.start.key().is_multiple_of(VALIDATION_SHARE)
            } else {
                apart.contains(&path)
            };
            add_game(&game, lambda, if validates { &mut samples.validation } else { &mut samples.training })?;
        }
    }
    Ok(samples)
}

#[test]
fn a_push_that_loses_to_a_choice_is_taught_as_a_loss() {
    let start = Position::from_fen("4k3/7p/8/8/8/8/p7/2K4N w", Variant::STANDARD).unwrap();
    let mut game = avalanche_rules::Game::new(start);
    game.play_line("Nf2/a1=Q").unwrap();
    let turns = game.turns().iter().map(|&turn| (turn, Some(Score::Centipawns(0)))).collect();
    let mut samples = Vec::new();
    add_game(&ScoredGame::new(start, turns, game.outcome().unwrap().result()), 1.0, &mut samples).unwrap();
    assert_eq!(samples.iter().map(Sample::target).collect::<Vec<_>>(), [0.0]);
}

#[test]
fn multi_pv_lines_share_the_policy_by_their_scores() {
    let start = Position::default();
    let line = |text: &str, value| (start.parse_turn(text).unwrap(), Score::Centipawns(value));
    let lines = vec![
        line("Nf3/a6", 50),
        line("Nf3/h6", 50),
        line("Nf3/e6", -900),
        line("Nc3/a6", 5),
        line("a3/a6", -900),
    ];
    let sample = Sample::new(&start, lines[0].0, lines[0].1, 0.5, Some(&lines)).unwrap();
    let moves = [0, 3, 4].map(|line| sample.move_target(lines[line].0.mv().unwrap()));
    assert!(
        moves[0] > moves[1]
            && moves[1] > 0.1
            && moves[2] < 1e-3
            && (moves.iter().sum::<f32>() - 1.0).abs() < 1e-5
    );
    let pushes = [Square::A7, Square::H7, Square::E7].map(|pawn| (sample.push_target(pawn) * 100.0).round());
    assert_eq!(pushes, [50.0, 50.0, 0.0]);
}
