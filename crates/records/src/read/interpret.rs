//! Decides in which variant and alphabet the tokens of a scan are a game.

use avalanche_rules::{Position, TurnError, Variant, notation::Excerpt};

use super::{
    layout::{self, ENDINGS, VERDICTS, has_phrase},
    lex::Lexer,
    located::{Fault, Located},
    replay::{Parse, Replay},
    scan::Scan,
    setup::Setup,
    step::{Alphabet, StepText},
    token::{Kind, Token},
};
use crate::{Cause, Concern, NodeId, Record, text::one_line};

impl Parse {
    fn refused(variant: Variant, fault: Fault) -> Parse {
        let record = Record::new(Position::start(variant));
        Parse { record, concerns: Vec::new(), fault: Some(fault), progress: 0, legal_as: None }
    }

    /// The first parse that succeeds, or else the first of those that get furthest.
    fn or_else(self, other: impl FnOnce() -> Parse) -> Parse {
        if self.fault.is_none() {
            return self;
        }
        let other = other();
        if other.fault.is_none() || other.progress > self.progress { other } else { self }
    }

    fn cause(&self) -> Option<&Cause> {
        self.fault.as_ref().map(|fault| &fault.what)
    }

    fn turns(&self) -> usize {
        self.record.main_line().count()
    }

    fn stops_for_a_push(&self) -> bool {
        matches!(self.cause(), Some(Cause::Turn(TurnError::PushNeeded { .. })))
            || self.concerns.iter().any(|concern| concern.what == Concern::LastPushMissing)
    }
}

pub(super) fn interpret(scan: &Scan, given: Option<Variant>) -> Parse {
    let mut setup = Setup::new(scan);
    let stated = setup.variant.or(given);
    let mut parse = match (setup.fault.take(), stated) {
        (Some(fault), _) => Parse::refused(stated.unwrap_or_default(), fault),
        (None, Some(variant)) => play(scan, &setup, variant),
        (None, None) if setup.is_from_vchess => {
            play(scan, &setup, setup.vchess_variant()).or_else(|| play_standard_or_balanced(scan, &setup))
        }
        (None, None) => play_standard_or_balanced(scan, &setup),
    };
    if let Some(fault) = &mut parse.fault {
        // From a FEN, a game may rightly have no push at all.
        let needs_pushes = matches!(fault.what, Cause::Turn(TurnError::PushNeeded { .. }))
            || matches!(fault.what, Cause::Turn(_)) && setup.fen_offset().is_none();
        if needs_pushes && is_orthodox(&scan.tokens) {
            (fault.what, fault.place) = (Cause::Orthodox, String::new());
        } else if matches!(fault.what, Cause::Turn(_) | Cause::AfterTheEnd(_)) {
            parse.legal_as = other_legal_variant(scan, &setup, parse.record.variant());
        }
    }
    finish(&mut parse, scan, setup);
    parse
}

/// A game is balanced where White's first turn lacks its push, and Black's does not.
fn play_standard_or_balanced(scan: &Scan, setup: &Setup) -> Parse {
    let standard = play(scan, setup, Variant::STANDARD);
    let stops_at_once = standard.turns() == 0 && (standard.fault.is_some() || standard.stops_for_a_push());
    if !stops_at_once || is_orthodox(&scan.tokens) {
        return standard;
    }
    let balanced = play(scan, setup, Variant::BALANCED);
    let fits = match balanced.turns() {
        0 => false,
        1 => balanced.fault.is_none() || standard.stops_for_a_push() && !balanced.stops_for_a_push(),
        _ => true,
    };
    if fits { balanced } else { standard }
}

/// Plays in English letters, or else in the alphabet that fits the game best.
fn play(scan: &Scan, setup: &Setup, variant: Variant) -> Parse {
    let start = match setup.start(variant) {
        Ok(start) => start,
        Err(fault) => return Parse::refused(variant, fault),
    };
    let play_in = |alphabet| Replay::new(scan, setup, start, alphabet).run();
    let english = play_in(Alphabet::ENGLISH);
    if english.fault.is_none() {
        return english;
    }
    let misfits = Alphabet::ALL.map(|alphabet| {
        let could_be_pawn = |step: StepText| step.has_capital_file && step.as_pawn_capture().is_some();
        let steps = scan.tokens.iter().filter_map(Token::step);
        steps.filter(|&step| step.in_english(alphabet).is_err() && !could_be_pawn(step)).count()
    });
    let fewest = misfits.into_iter().min().unwrap_or(0);
    if misfits[0] == fewest && matches!(english.cause(), Some(Cause::PawnOrPiece)) {
        // An alphabet without a B would only hide the doubt.
        return english;
    }
    let mut others = Alphabet::ALL.into_iter().zip(misfits).skip(1).filter(|&(_, count)| count == fewest);
    let Some((first, _)) = others.next() else { return english };
    let mut foreign = others.fold(play_in(first), |best, (alphabet, _)| best.or_else(|| play_in(alphabet)));
    // Where alphabets are mixed, the fault is the letter that departs from those before it.
    let mut is_mixed = false;
    if let Some(fault) = &mut foreign.fault
        && let Cause::Letter(letter) = fault.what
    {
        (fault.what, is_mixed) = (Cause::MixedAlphabets(letter), true);
    }
    if is_mixed || misfits[0] == fewest { english.or_else(|| foreign) } else { foreign }
}

/// Whether there are several moves, two at most to a number, and nothing that could be a push.
fn is_orthodox(tokens: &[Token]) -> bool {
    let (mut moves, mut since_number, mut depth) = (0, None, 0_usize);
    let is_attempt = |token: &Token| token.is_step() || token.kind == Kind::Word;
    // In `1. e4, e5 2. Nf3, Nc6` the last move shows that no comma stands before a push.
    let commas_part_moves = tokens.iter().any(|token| token.number() == Some(2))
        && tokens.windows(2).any(|pair| {
            pair[0].kind == Kind::Comma && pair[1].step().is_some_and(|step| step.as_push().is_none())
        });
    for (index, token) in tokens.iter().enumerate() {
        match (token.kind, &tokens[index + 1..]) {
            (Kind::Slash, [next, ..]) if is_attempt(next) => return false,
            (Kind::Comma, [next, ..]) if is_attempt(next) && !commas_part_moves => return false,
            (Kind::Open, [step, close, ..]) if is_attempt(step) && close.kind == Kind::Close => return false,
            (Kind::Open, _) => depth += 1,
            (Kind::Close, _) => depth = depth.saturating_sub(1),
            (Kind::Number { dots: 2.., .. }, _) if commas_part_moves && since_number == Some(2) => {
                return false;
            }
            (Kind::Number { .. }, _) if depth == 0 => since_number = Some(0),
            (Kind::Step(_), _) if depth == 0 && since_number == Some(2) => return false,
            (Kind::Step(_), _) if depth == 0 => {
                (moves, since_number) = (moves + 1, since_number.map(|count| count + 1))
            }
            _ => {}
        }
    }
    moves > 1
}

fn other_legal_variant(scan: &Scan, setup: &Setup, tried: Variant) -> Option<Variant> {
    // Without a FEN, a 960 game starts as a standard one does.
    let could_differ = |variant: &Variant| !variant.is_960() || setup.fen_offset().is_some();
    let mut others: Vec<Variant> =
        Variant::all().filter(|variant| variant.has_en_passant()).filter(could_differ).collect();
    others.sort_by_key(|variant| variant.is_balanced() != tried.is_balanced());
    let same_en_passant = others.iter().map(|variant| variant.with_en_passant(tried.has_en_passant()));
    same_en_passant.chain([tried.with_en_passant(true)]).filter(|&variant| variant != tried).find(
        |&variant| {
            let parse = play(scan, setup, variant);
            parse.fault.is_none() && parse.turns() > 0
        },
    )
}

/// Adds what does not depend on the reading: the tags, the words after the game and the result.
fn finish(parse: &mut Parse, scan: &Scan, mut setup: Setup) {
    let Parse { record, concerns, .. } = parse;
    concerns.append(&mut setup.concerns);
    if let Some(offset) = setup.fen_offset() {
        let (start, at_fen) = (record.start(), |concern| Located::at(offset, concern));
        concerns.extend(start.is_self_check().then(|| at_fen(Concern::StartsInSelfCheck)));
        concerns.extend(setup.loses_castling(start).then(|| at_fen(Concern::CastlingDropped)));
    }
    let damage = scan.text[..scan.length].find(char::REPLACEMENT_CHARACTER);
    concerns.extend(damage.map(|offset| Located::at(offset, Concern::Undecodable)));
    concerns
        .extend(scan.tokens.iter().chain(&scan.epilogue).filter_map(|token| hidden_turns(token, scan.text)));
    setup.leftovers.iter().for_each(|text| record[NodeId::ROOT].append_comment(text));
    *record.tags_mut() = setup.tags;
    let end = record.end();
    for token in &scan.epilogue {
        record[end].append_comment(token.text(scan.text));
        if token.kind == (Kind::Prose { is_doubtful: true }) {
            concerns.push(Located::at(token.start(), Concern::Words(Excerpt::new(token.text(scan.text)))));
        }
    }
    match (record[end].outcome(), setup.result, scan.result) {
        (Some(board), tag, moves) => {
            let contrary = tag.into_iter().chain(moves).find(|&(_, written)| written != board.result());
            concerns.extend(contrary.map(|(offset, written)| {
                Located::at(offset, Concern::ResultContradicted { written, board })
            }));
        }
        (None, Some((_, tag)), Some((offset, moves))) if tag != moves => {
            record[end].append_comment(&format!("Recorded as both {tag} and {moves}."));
            concerns.push(Located::at(offset, Concern::TwoResults { tag, moves }));
        }
        (None, None, None) => concerns.extend(result_in_words(scan)),
        (None, tag, moves) => record.set_result(tag.or(moves).map(|(_, result)| result)),
    }
}

/// Turns in text that is kept as a comment, which its writer may have meant to be played.
fn hidden_turns(token: &Token, text: &str) -> Option<Located<Concern>> {
    let (before, words) = match token.kind {
        Kind::Comment | Kind::Prose { is_doubtful: false } => (&text[..token.start()], token.text(text)),
        _ => return None,
    };
    if before.ends_with('{') {
        // A comment in braces may have been left open, and closed only by the brace of a later one.
        let runs_on = Lexer { text: words.split_once('{')?.0, offset: 0 }.any(|token| token.is_step());
        return runs_on.then(|| Located::at(token.start(), Concern::CommentRunsOn));
    }
    // A command is a comment beyond doubt, and so is the line on which one with a brace is written. Any
    // other is one by our guess alone, or by a `;` or `%` that may have meant something else.
    let is_own_line = before.ends_with("\n;") || before.ends_with("\n(;");
    let is_command = words.starts_with("[%") && words.ends_with(']');
    if token.kind == Kind::Comment && if is_own_line { words.contains(['{', '}']) } else { is_command } {
        return None;
    }
    let start = layout::first_turn(words)?;
    Some(Located::at(token.start() + start, Concern::Words(Excerpt::new(&one_line(&words[start..])))))
}

/// Words after the last turn that say how the game ended. Doubtful words have a warning already.
fn result_in_words(scan: &Scan) -> Option<Located<Concern>> {
    let last_turn = scan.tokens.iter().rposition(|token| token.is_step() || token.kind == Kind::Close)?;
    let words = scan.tokens[last_turn..].iter().chain(&scan.epilogue).find(|token| {
        let text = token.text(scan.text);
        match token.kind {
            Kind::Prose { is_doubtful: false } => has_phrase(text, &ENDINGS) || has_phrase(text, &VERDICTS),
            // In a comment, "White wins" may only judge the position. Clean PGN has said its result.
            Kind::Comment if !scan.has_termination_marker => has_phrase(text, &ENDINGS),
            _ => false,
        }
    })?;
    let text = Excerpt::new(&one_line(words.text(scan.text)));
    Some(Located::at(words.start(), Concern::ResultInWords(text)))
}
