//! The words of a line, and what each looks like.

use std::collections::VecDeque;

use avalanche_rules::{Color, Square, notation::Excerpt};

/// Why a problem cannot be read.
pub type Fault = String;

pub type Words<'a> = VecDeque<&'a str>;

const GENRES: [(&str, &str); 6] = [
    ("mate", "#"),
    ("stalemate", "="),
    ("selfmate", "s#"),
    ("selfstalemate", "s="),
    ("helpmate", "h#"),
    ("helpstalemate", "h="),
];

/// Undoes what magazines and word processors do to signs, and closes the gaps around arrows.
pub fn tidy(line: &str) -> String {
    let mut text = String::new();
    // A magazine may print both sides with one set of figurines.
    let has_both_sets = ['♔'..='♙', '♚'..='♟'].iter().all(|set| line.chars().any(|sign| set.contains(&sign)));
    for character in line.chars() {
        match character {
            '♔'..='♟' => {
                text.extend(has_both_sets.then_some(if character < '♚' { 'w' } else { 'b' }));
                text.extend("KQRBSP".chars().nth((character as usize - '♔' as usize) % 6));
            }
            '−' | '–' | '—' => text.push('-'),
            '→' => text.push_str("->"),
            '↔' => text.push_str("<->"),
            '\u{feff}' | '\u{200b}' | '\u{1a}' => {}
            _ => text.push(character),
        }
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    text.replace("-->", "->").replace(" <->", "<->").replace(" ->", "->").replace("-> ", "->")
}

/// A word without the punctuation around it.
pub fn bare(word: &str) -> &str {
    word.trim_matches([',', ';', ':', '"', '“', '”']).trim_end_matches('.')
}

pub fn quoted(word: &str) -> String {
    format!("\"{}\"", Excerpt::new(word))
}

/// As in Popeye, four letters of a keyword are enough, in either case.
pub fn is(word: &str, keyword: &str) -> bool {
    word.len() >= keyword.len().min(4)
        && keyword.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

pub fn is_any(word: &str, keywords: &str) -> bool {
    keywords.split(' ').any(|keyword| is(word, keyword))
}

/// It takes the word with its punctuation, since `B:` is a colour and `B.` an initial.
pub fn color(word: &str) -> Option<Color> {
    let names = |name: &str| {
        is(bare(word), name)
            || word.strip_suffix(':').is_some_and(|letter| letter.eq_ignore_ascii_case(&name[..1]))
    };
    Color::ALL.into_iter().find(|color| names(color.pick("white", "black")))
}

/// Or an attempt at one.
pub fn is_fen(word: &str) -> bool {
    word.matches('/').count() > 3 && !word.contains("//")
}

/// Or an attempt at one.
fn is_stipulation(word: &str) -> bool {
    word.contains(['#', '‡', '≠', '='])
}

/// The signs of a stipulation that may be spread over words, as in `h # 2` or `Helpmate in 2 moves`.
pub fn stipulation(word: &str, rest: &mut Words) -> Option<String> {
    let is_number = |word: &str| word.starts_with(|digit: char| digit.is_ascii_digit());
    let named = GENRES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let mut text = match (named, rest.front(), rest.get(1)) {
        (Some((_, signs)), Some(&"in"), Some(length)) if is_number(length) => {
            rest.pop_front();
            (*signs).to_owned()
        }
        (None, Some(goal), _) if ["h", "s", "H", "S"].contains(&word) && is_stipulation(goal) => {
            format!("{word}{}", bare(rest.pop_front()?))
        }
        _ if is_stipulation(word) && !is_fen(word) => word.to_owned(),
        _ => return None,
    };
    let length = rest.pop_front_if(|_| !text.contains(|digit: char| digit.is_ascii_digit()));
    text.extend(length.map(bare));
    rest.pop_front_if(|word| is(bare(word), "moves") && named.is_some());
    Some(text)
}

/// The letter of `b)` or `+c)`, and what follows.
pub fn twin_letter(text: &str) -> Option<(char, &str)> {
    let mut characters = text.strip_prefix('+').unwrap_or(text).chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic)?;
    Some((letter.to_ascii_lowercase(), characters.as_str().strip_prefix(')')?))
}

/// One square or more with nothing between, as in `a2b2`.
pub fn squares(text: &str) -> Option<Vec<Square>> {
    let square = |pair: &[u8]| str::from_utf8(pair).ok()?.to_ascii_lowercase().parse().ok();
    text.as_bytes()
        .chunks(2)
        .map(square)
        .collect::<Option<Vec<Square>>>()
        .filter(|squares| !squares.is_empty())
}
