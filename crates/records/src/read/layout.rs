//! Tells turns from the words around them.

use super::{
    lex::Lexer,
    step::StepText,
    token::{Kind, Token},
};

/// How many tokens are enough to tell what a stretch of text is.
const LOOKAHEAD: usize = 24;
/// In the middle of a sentence, fewer steps than this are a quotation and not a game.
const STEPS_OF_A_GAME: usize = 6;

/// What is known about the text in which turns are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// There may be no game at all.
    Outside,
    /// The text has nothing else that could be a game, so even a quoted first turn counts.
    LastResort,
    /// After a game's tags.
    Tagged,
    /// Words have interrupted a game.
    Interrupted,
}

/// The tokens ahead that carry meaning.
pub(super) fn ahead<'a>(lexer: &Lexer<'a>) -> impl Iterator<Item = Token> + use<'a> {
    lexer.clone().take(LOOKAHEAD).filter(|token| !token.is_trivia())
}

/// The rest of the line, as far as it matters.
fn line_ahead<'a>(lexer: &Lexer<'a>) -> impl Iterator<Item = Token> + use<'a> {
    lexer.clone().take(LOOKAHEAD).take_while(|token| !token.starts_line())
}

pub(super) fn step_is_next(lexer: &Lexer) -> bool {
    ahead(lexer).next().is_some_and(|token| token.is_step())
}

/// Whether a game's first turn follows, even one that is mistyped or in a notation that is not known here.
pub(super) fn first_turn_is_next(lexer: &Lexer) -> bool {
    let mut rest = lexer.clone();
    let is_attempt =
        rest.next().is_some_and(|word| word.kind == Kind::Word && is_mistyped_step(&word, &rest));
    // A title such as `1. U18 Open` has neither a push nor a second move.
    let goes_on = || {
        ahead(&rest).next().is_some_and(|token| token.kind == Kind::Slash)
            || ahead(&rest).find_map(|token| token.number()) == Some(2)
    };
    step_is_next(lexer) || is_attempt && goes_on()
}

/// Where the first turn is in words that are set aside: a step after a number or another step, whatever joins
/// them. It uses no tokens, since those may be what hid the turn.
pub(super) fn first_turn(text: &str) -> Option<usize> {
    let is_step = |word: &str| word == "O" || StepText::from_word(word.trim_start_matches('x')).is_some();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let (mut offset, mut opening) = (0, None);
    for part in text.split_inclusive(|character: char| !character.is_alphanumeric()) {
        let word = part.trim_end_matches(|character: char| !character.is_alphanumeric());
        if is_step(word) && opening.is_some() {
            return opening;
        } else if !matches!(word, "" | "push" | "Q" | "R" | "B" | "N") {
            opening = (is_step(word) || is_number(word)).then_some(offset);
        }
        offset += part.len();
    }
    None
}

/// Whether a word is a turn that passes, as annotators use to show a threat.
pub(super) fn is_null_move(word: &Token, text: &str) -> bool {
    matches!(word.text(text), "--" | "Z0" | "0000")
}

/// Whether a word is a failed attempt at a step, such as `Nf9` or the `Nf` of `Nf/a6`. The lexer stands after it.
pub(super) fn is_mistyped_step(word: &Token, lexer: &Lexer) -> bool {
    let text = word.text(lexer.text);
    let has_square =
        text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit());
    let mut next = lexer.clone();
    let has_push = next.next().is_some_and(|token| token.kind == Kind::Slash) && step_is_next(&next);
    // At the start of a line, two dashes are no skipped turn: they begin the signature of an e-mail.
    text == "--" && !word.starts_line() || has_square && text.len() <= 10 || has_push && text.len() <= 6
}

/// Whether some words tell how a game ended.
pub(super) fn tells_the_end(words: &str) -> bool {
    #[rustfmt::skip]
    const STEMS: [&str; 30] = [
        "resign", "mate", "checkmate", "stalemate", "self", "draw", "win", "won", "los", "time", "forfeit",
        "result", "agreed", "aufg", "gibt", "matt", "remis", "patt", "gewinnt", "ergebnis", "abandon", "abband",
        "nulle", "gagne", "vince", "rinde", "tablas", "gana", "opgegeven", "geeft",
    ];
    let words = words.to_lowercase();
    words
        .split(|character: char| !character.is_alphabetic())
        .any(|word| STEMS.iter().any(|stem| word.starts_with(stem)))
}

/// Phrases that report a resignation, an agreed draw or a forfeit.
#[rustfmt::skip]
pub(super) const ENDINGS: [&str; 22] = [
    "resigns", "resigned", "resignation", "draw agreed", "agreed draw", "agreed drawn", "agreed a draw",
    "agreed to a draw", "by agreement", "forfeit", "forfeits", "won on time", "wins on time", "lost on time",
    "loses on time", "aufgegeben", "gibt auf", "opgegeven", "geeft op", "abandonne", "abbandona", "abandona",
];

/// Words that name a win, a loss or a draw.
#[rustfmt::skip]
pub(super) const VERDICTS: [&str; 18] = [
    "resign", "wins", "won", "loses", "lost", "draw", "drawn", "gewinnt", "remis", "remise", "abandon", "gagne",
    "nulle", "vince", "patta", "gana", "rinde", "tablas",
];

pub(super) fn has_phrase(text: &str, phrases: &[&str]) -> bool {
    let text = text.to_lowercase();
    let words = text.split(|character: char| !character.is_alphabetic() && !matches!(character, '\'' | '’'));
    let spaced = format!(" {} ", words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "));
    phrases.iter().any(|phrase| spaced.contains(&format!(" {phrase} ")))
}

/// Whether turns begin at `first`, after which the lexer stands. `after` is the token before it, if that is
/// part of a sentence on the same line.
pub(super) fn turns_begin(first: &Token, lexer: &Lexer, after: Option<&Token>, context: Context) -> bool {
    let is_mistyped = || first.kind == Kind::Word && is_mistyped_step(first, lexer) && !is_label(lexer);
    let Some(after) = after else {
        let count = |wanted: fn(&Token) -> bool| line_ahead(lexer).filter(wanted).count();
        let steps = || count(Token::is_step) + usize::from(first.is_step());
        let words = || count(|token| token.kind == Kind::Word);
        let is_mostly_steps = || 2 * words() <= steps();
        return match first.kind {
            Kind::Number { dots: 1.., .. } | Kind::Step(_) if context == Context::Tagged => true,
            Kind::Number { value, .. } if step_is_next(lexer) => {
                value == 1 || context != Context::Outside || is_mostly_steps()
            }
            Kind::Number { value: 1, dots: 1 } if first_turn_is_next(lexer) => true,
            Kind::Number { .. } => steps() >= words().max(1) && !is_label(lexer),
            Kind::Step(_) => is_mostly_steps(),
            _ => {
                is_mistyped()
                    && (steps() > 0 && is_mostly_steps()
                        || context != Context::Outside && count(|_| true) == 0)
            }
        };
    };
    match first.kind {
        Kind::Number { value, dots: 1.. } if value == 1 || context == Context::Interrupted => {
            step_is_next(lexer) && (context == Context::LastResort || runs_like_a_game(lexer))
        }
        Kind::Step(_) => after.text(lexer.text).ends_with(':') && runs_like_a_game(lexer),
        _ => false,
    }
}

/// Whether a line goes on to a `1.` before it has a step, as after `Game1:` or a date.
fn is_label(lexer: &Lexer) -> bool {
    let last = line_ahead(lexer).take_while(|token| !token.is_step()).last();
    last.is_some_and(|token| token.kind == Kind::Number { value: 1, dots: 1 })
}

fn runs_like_a_game(lexer: &Lexer) -> bool {
    let mut steps = 0;
    for token in ahead(lexer) {
        match token.kind {
            Kind::Step(_) => steps += 1,
            Kind::Result(_) => return true,
            Kind::Word | Kind::Tag | Kind::Number { value: 1, dots: 0..=1 } => break,
            _ => {}
        }
    }
    steps >= STEPS_OF_A_GAME
}

/// Skips words up to the next tag, FEN or turns, or to a result on a line of its own in an interrupted game.
/// Returns the first token of that, and leaves the lexer before it.
pub(super) fn skip_words(lexer: &mut Lexer, context: Context) -> Option<Token> {
    let mut previous: Option<Token> = None;
    loop {
        let offset = lexer.offset;
        let token = lexer.next()?;
        let after = previous.filter(|_| !token.starts_line());
        let ends_words = match token.kind {
            Kind::Tag | Kind::Fen | Kind::Listed | Kind::UnclosedComment => true,
            Kind::Result(_) => after.is_none() && matches!(context, Context::Tagged | Context::Interrupted),
            _ => turns_begin(&token, lexer, after.as_ref(), context),
        };
        if ends_words {
            lexer.offset = offset;
            return Some(token);
        }
        previous = if token.is_trivia() { after } else { Some(token) };
    }
}
