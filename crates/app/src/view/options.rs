//! Lists every step that leads out of a position, so that the page needs no rules.

use avalanche_rules::{Choice, Game, Move, Position, Role, Square, Turn};

use super::{
    basic::{RoleName, SquareName},
    ending::{Ending, board_ending},
    frame::{Frame, Skip, frame, skip},
    loss::{Loss, all_lose, loss},
    pawns::{PawnNotes, pawn_notes},
};

answers! {
    /// A position, with all that is needed to enter a turn in it.
    pub struct PositionView {
        pub variant: String,
        /// The position, and the last of the query's turns.
        pub frame: Frame,
        /// Set if the game is over. There are then no choices and no moves.
        pub ending: Option<Ending>,
        /// The four choices if one is pending, and otherwise none.
        pub choices: Vec<ChoiceOption>,
        /// None while a choice is pending: the moves are then under each choice.
        pub moves: Vec<MoveOption>,
        pub every_turn_loses: bool,
        /// Null while a choice is pending.
        pub pawn_notes: Option<PawnNotes>,
    }

    pub struct ChoiceOption {
        pub square: SquareName,
        pub role: RoleName,
        /// Such as `Q@e1`.
        pub written: String,
        pub board: String,
        /// Whether the new piece checks the pusher, and so wins at once.
        pub wins: bool,
        /// Set if the choice ends the game, and so is the whole turn.
        pub end: Option<TurnEnd>,
        pub moves: Vec<MoveOption>,
    }

    /// A promotion is four options that differ in `promotion`.
    pub struct MoveOption {
        pub from: SquareName,
        /// Where the piece lands.
        pub to: SquareName,
        /// The squares that enter this move: `to`, and for castling the rook's. Two moves from one square
        /// share a target only if they are promotions.
        pub targets: Vec<SquareName>,
        pub promotion: Option<RoleName>,
        /// Such as `Nf3`.
        pub written: String,
        /// The board after the move, before the push.
        pub board: String,
        pub capture: bool,
        /// The enemy king, if the move checks it.
        pub check: Option<SquareName>,
        /// None if the push is skipped.
        pub pushes: Vec<PushOption>,
        pub skipped: Option<Skip>,
        /// Set if the push is skipped, so that the move ends the turn.
        pub end: Option<TurnEnd>,
        pub every_push_loses: bool,
    }

    pub struct PushOption {
        pub from: SquareName,
        pub to: SquareName,
        pub loses: Option<Loss>,
        pub end: TurnEnd,
    }

    /// A whole turn, and where it leads.
    pub struct TurnEnd {
        /// In coordinate form, to be sent to the server.
        pub turn: String,
        /// Such as `Nf3/e6+`.
        pub written: String,
        pub fen: String,
    }
}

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
    PositionView {
        variant: position.variant().to_string(),
        frame: frame(game, game.turns().len()),
        ending: board_ending(game),
        every_turn_loses: game.outcome().is_none() && all_lose(position, &position.legal_turns()),
        pawn_notes: pawn_notes(position),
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
