//! What a game's tags say about its variant, its start and its result.

use avalanche_rules::{GameResult, Position, Variant, notation::Excerpt, raw};

use super::{
    lex::Lexer,
    located::{Fault, Located, fault},
    scan::Scan,
    tag::TagPair,
    token::Kind,
    vchess,
};
use crate::{Cause, Concern, Tags, tags::DERIVED, text::one_line};

#[derive(Default)]
pub(super) struct Setup {
    pub tags: Tags,
    /// The variant, where the tag says more than `Avalanche`.
    pub variant: Option<Variant>,
    fen: Option<(usize, String)>,
    pub is_from_vchess: bool,
    pub result: Option<(usize, GameResult)>,
    /// Tags that cannot stay tags, and EPD's operations. They become a comment.
    pub leftovers: Vec<String>,
    pub concerns: Vec<Located<Concern>>,
    pub fault: Option<Fault>,
}

impl Setup {
    pub fn new(scan: &Scan) -> Setup {
        let too_many = scan.excess_tag.map(|offset| fault(offset, Cause::TooManyTags));
        let mut setup =
            Setup { is_from_vchess: !scan.listed.is_empty(), fault: too_many, ..Setup::default() };
        for (index, (offset, tag)) in scan.tags.iter().enumerate() {
            if !tag.is_closed {
                setup.warn(*offset, Concern::UnclosedTag(Excerpt::new(tag.name)));
            }
            let outcome = match scan.tags[..index].iter().find(|(_, earlier)| earlier.is(tag.name)) {
                None => setup.take(*offset, tag),
                Some((_, earlier)) if earlier.value() == tag.value() => Ok(()),
                Some(_) => setup.take_repeated(*offset, tag),
            };
            if let Err(cause) = outcome {
                setup.fault.get_or_insert(fault(*offset, cause));
            }
        }
        setup
    }

    fn warn(&mut self, offset: usize, concern: Concern) {
        self.concerns.push(Located::at(offset, concern));
    }

    fn take(&mut self, offset: usize, tag: &TagPair) -> Result<(), Cause> {
        // Only the tags that follow from the game are refused here.
        if self.tags.set(tag.name, &tag.value()).is_ok() {
            return Ok(());
        }
        let value = one_line(&tag.value());
        if tag.is("Variant") {
            self.variant = named_variant(&value)?;
        } else if tag.is("FEN") && !matches!(value.as_str(), "" | "?" | "-") {
            let ordinary = vchess::ordinary_fen(&value);
            self.is_from_vchess |= ordinary.is_some();
            self.leftovers.push(raw::split_epd(&value).1.into());
            self.fen = Some((offset, ordinary.unwrap_or(value)));
        } else if tag.is("Result") && !matches!(value.as_str(), "" | "?" | "-" | "*") {
            let mut tokens = Lexer { text: &value, offset: 0 }.map(|token| token.kind);
            if let (Some(Kind::Result(Some(result))), None) = (tokens.next(), tokens.next()) {
                self.result = Some((offset, result));
            } else {
                self.warn(offset, Concern::UnknownResult(Excerpt::new(&value)));
                self.leftovers.push(format!("Result: {value}"));
            }
        }
        Ok(())
    }

    fn take_repeated(&mut self, offset: usize, tag: &TagPair) -> Result<(), Cause> {
        if let Some(name) = DERIVED.into_iter().find(|&name| tag.is(name)) {
            return Err(Cause::TwoTags(name));
        }
        self.warn(offset, Concern::RepeatedTag(Excerpt::new(tag.name)));
        self.leftovers.push(format!("{}: {}", tag.name, tag.value()));
        Ok(())
    }

    pub fn fen_offset(&self) -> Option<usize> {
        self.fen.as_ref().map(|&(offset, _)| offset)
    }

    pub fn start(&self, variant: Variant) -> Result<Position, Fault> {
        let Some((offset, fen)) = &self.fen else { return Ok(Position::start(variant)) };
        Position::from_fen(fen, variant).map_err(|error| fault(*offset, Cause::Fen(error)))
    }

    /// Whether the FEN has castling rights that only a 960 game could use.
    pub fn loses_castling(&self, start: &Position) -> bool {
        self.start(Variant::CHESS960)
            .is_ok_and(|shuffled| shuffled.castling_rooks() != start.castling_rooks())
    }

    /// The variant that vchess.club plays: balanced, without en passant, and from a shuffled start on request.
    pub fn vchess_variant(&self) -> Variant {
        let orthodox = *Position::default().board();
        let is_shuffled = self.start(Variant::STANDARD).is_ok_and(|plain| {
            self.loses_castling(&plain)
                || plain.board().occupied() == orthodox.occupied() && *plain.board() != orthodox
        });
        if is_shuffled { Variant::BALANCED_960 } else { Variant::BALANCED }.with_en_passant(false)
    }
}

/// The variant that a tag names, with its words in any case and order. A plain `Avalanche` names none.
fn named_variant(value: &str) -> Result<Option<Variant>, Cause> {
    let lower = value.to_lowercase().replace("960", " 960 ").replace("e.p", "ep");
    let (mut base, mut balanced, mut negated, mut names_en_passant) =
        (Variant::STANDARD, false, false, false);
    let other = || Cause::OtherVariant(Excerpt::new(value));
    for word in lower.split(|character: char| !character.is_alphanumeric()) {
        match word {
            "" | "avalanche" | "avalanchechess" | "chess" | "standard" | "normal" | "from" | "position"
            | "en" | "with" | "lawinenschach" | "scacchi" | "valanga" | "échecs" | "ajedrez"
            | "avalancha" | "lawineschaak" => {}
            "balanced" => balanced = true,
            "reversed" if base == Variant::STANDARD => base = Variant::REVERSED,
            "960" if base == Variant::STANDARD => base = Variant::CHESS960,
            "without" | "no" => negated = true,
            "passant" | "ep" => names_en_passant = true,
            _ => return Err(other()),
        }
    }
    if negated && !names_en_passant {
        return Err(other());
    }
    Ok(Some(base.with_balanced(balanced).with_en_passant(!negated))
        .filter(|&variant| variant != Variant::STANDARD))
}
