//! Lists every step that leads out of a position, so that the page needs no rules.

use avalanche_rules::{Choice, Game, Move, Position, Role, Square, Turn};

use super::{
    ending::{board_ending, loss},
    frame::{frame, skip},
};
use crate::api::{ChoiceOption, MoveOption, PositionView, PushOption, SquareName, TurnEnd};

pub fn position_view(game: &Game) -> PositionView {
    let position = game.position();
    let (choices, moves) = match position.pending_choice() {
        _ if game.outcome().is_some() => (Vec::new(), Vec::new()),
        Some(square) => {
            let choices = Role::PROMOTIONS.map(|role| choice_option(position, Choice { square, role }));
            (choices.into_iter().flatten().collect(), Vec::new())
        }
        None => (Vec::new(), move_options(position, None, position)),
    };
    let all_lose = |moves: &[MoveOption]| moves.iter().all(|option| option.every_push_loses);
    let choice_loses = |option: &ChoiceOption| {
        // A choice that ends the game and does not win leaves the chooser mated or stalemated.
        option.end.as_ref().map_or(all_lose(&option.moves), |end| end.written.ends_with('#'))
    };
    PositionView {
        variant: position.variant().to_string(),
        frame: frame(game, game.turns().len()),
        ending: board_ending(game),
        every_turn_loses: game.outcome().is_none() && all_lose(&moves) && choices.iter().all(choice_loses),
        choices,
        moves,
    }
}

fn choice_option(position: &Position, choice: Choice) -> Option<ChoiceOption> {
    let chosen = position.choose(choice.role).ok()?;
    Some(ChoiceOption {
        square: SquareName(choice.square),
        role: choice.role.into(),
        written: choice.to_string(),
        board: chosen.board().to_string(),
        wins: chosen.is_self_check(),
        end: turn_end(position, Turn::final_choice(choice)),
        moves: move_options(position, Some(choice), &chosen),
    })
}

fn move_options(start: &Position, choice: Option<Choice>, chosen: &Position) -> Vec<MoveOption> {
    let moves = chosen.legal_moves();
    let option = |&mv: &Move| {
        let moved = chosen.play_move(mv).ok()?;
        let push_option = |pawn: Square| {
            let push = moved.push_of(pawn)?;
            let end = turn_end(start, Turn::new(choice, mv, Some(push)))?;
            Some(PushOption {
                from: SquareName(pawn),
                to: SquareName(push.to()),
                loses: loss(&moved, push),
                end,
            })
        };
        let (them, skipped) = (!moved.mover(), skip(chosen, &moved));
        Some(MoveOption {
            from: SquareName(mv.from()),
            to: SquareName(chosen.destination(mv)),
            targets: targets(chosen, mv, &moves).into_iter().map(SquareName).collect(),
            promotion: mv.promotion().map(Into::into),
            written: chosen.write_move(mv).ok()?,
            board: moved.board().to_string(),
            capture: chosen.captured(mv).is_some(),
            check: moved.board().checkers(them).any().then(|| SquareName(moved.board().king(them))),
            pushes: moved.pushes().into_iter().filter_map(push_option).collect(),
            end: skipped.as_ref().and_then(|_| turn_end(start, Turn::new(choice, mv, None))),
            skipped,
            every_push_loses: moved.every_push_loses(),
        })
    };
    moves.iter().filter_map(option).collect()
}

/// Castling is entered on the rook, or where the king lands unless that could mean another move.
fn targets(position: &Position, mv: Move, moves: &[Move]) -> Vec<Square> {
    if !mv.is_castling() {
        return vec![mv.to()];
    }
    let (king, lands) = (mv.from(), position.destination(mv));
    let rooks = position.castling_rooks() & position.board().by_color(position.side_to_move());
    let mut targets: Vec<Square> =
        rooks.into_iter().filter(|&rook| (rook > king) == (mv.to() > king)).collect();
    let is_taken = moves.iter().any(|&other| other != mv && other.from() == king && other.to() == lands);
    if lands != king && !is_taken && !targets.contains(&lands) {
        targets.push(lands);
    }
    targets
}

fn turn_end(start: &Position, turn: Turn) -> Option<TurnEnd> {
    Some(TurnEnd {
        fen: start.play(turn).ok()?.fen(),
        turn: turn.to_string(),
        written: start.write_turn(turn).ok()?,
    })
}
