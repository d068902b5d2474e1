//! What vchess.club's export has of its own: a FEN of five fields, and a second list of the moves.

use avalanche_rules::{notation::TurnText, raw};

/// The ordinary FEN for one that gives the board, the side, the turns played, the files of the four
/// rooks that may castle (`i` for none), and the file of a pending choice, which the board shows too.
pub(super) fn ordinary_fen(fen: &str) -> Option<String> {
    let fields: Vec<&str> = fen.split_whitespace().take(6).collect();
    let (&[board, side, turns, rooks] | &[board, side, turns, rooks, _]) = fields.as_slice() else {
        return None;
    };
    let turns: u32 = turns.parse().ok()?;
    if rooks.len() != 4 || !rooks.bytes().all(|file| matches!(file, b'a'..=b'i')) {
        return None;
    }
    let rights = rooks[..2].to_ascii_uppercase() + &rooks[2..];
    let rights = rights.replace(['I', 'i'], "");
    Some(format!("{board} {side} {} - 0 {}", if rights.is_empty() { "-" } else { &rights }, turns / 2 + 1))
}

/// The turn on a line such as `1.b g8.f6 bnf6/bng8,a2.a3 wpa3/wpa2`. Each step gives two squares, the men that
/// appear and the men that vanish. The site's first list never says which of two pieces moved: this one does.
pub(super) fn listed_turn(line: &str) -> Option<TurnText> {
    let mut turn = TurnText::default();
    for step in line.split_once(char::is_whitespace)?.1.split(',') {
        let (squares, men) = step.trim().split_once(char::is_whitespace)?;
        let (from, to) = squares.split_once('.')?;
        let (appearing, vanishing) = men.trim().split_once('/')?;
        let (new_role, old_role) = (appearing.get(1..2)?, vanishing.get(1..2)?);
        if from == "-" {
            turn.choice = raw::choice_from_ascii(format!("{new_role}@{to}").as_bytes());
        } else if turn.mv.is_some() {
            turn.push = Some(format!("{from}{to}").parse().ok()?);
        } else if appearing.contains('.') {
            turn.mv = raw::move_from_ascii(if to < from { b"O-O-O" } else { b"O-O" });
        } else {
            let promotion = if new_role == old_role { "" } else { new_role };
            turn.mv = Some(format!("{from}{to}{promotion}").parse().ok()?);
        }
    }
    Some(turn)
}
