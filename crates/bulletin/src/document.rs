//! The whole page: its headings, and each event's crosstable and games.

use avalanche_records::Record;
use avalanche_rules::Color;
use avalanche_web::Diagram;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{
    crosstable::crosstable,
    event::{Event, events},
    movetext::{diagrams, movetext},
    pieces::Pieces,
    tags::{self, tag},
};

pub const MAX_GAMES: usize = 5_000;
const MAX_DIAGRAMS: usize = 5_000;

pub struct Bulletin {
    games: Vec<Record>,
    pieces: Pieces,
    /// In the place of the event's name, or of a lone game's players.
    pub title: Option<String>,
    pub has_crosstables: bool,
    /// Paragraphs under the first crosstable.
    pub notes: Vec<String>,
    /// Each is a label and an address. They are not printed.
    pub links: Vec<(&'static str, String)>,
}

#[derive(Debug, thiserror::Error)]
#[error("a bulletin holds at most {MAX_GAMES} games and {MAX_DIAGRAMS} diagrams")]
pub struct TooLarge;

impl Bulletin {
    pub fn new(games: Vec<Record>, pieces: Pieces) -> Bulletin {
        Bulletin { games, pieces, title: None, has_crosstables: true, notes: Vec::new(), links: Vec::new() }
    }

    pub fn html(&self) -> Result<String, TooLarge> {
        let diagrams = self.games.iter().map(diagrams).sum::<usize>();
        if self.games.len() > MAX_GAMES || diagrams > MAX_DIAGRAMS {
            return Err(TooLarge);
        }
        let events = events(&self.games);
        let own_title = match (&self.games[..], &events[..]) {
            ([game], [event]) if event.tournament().is_none() => players(game),
            (_, [event]) => event.name.map(Into::into),
            _ => None,
        };
        let title = self.title.clone().or(own_title).unwrap_or_else(|| "Avalanche chess".into());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    meta property="og:title" content=(title);
                    link rel="icon" href="data:,";
                    style { (PreEscaped(include_str!("bulletin.css"))) }
                }
                body.lone[self.games.len() == 1] {
                    @if diagrams > 0 {
                        svg.pieces aria-hidden="true" { (PreEscaped(Diagram::shared_pieces())) }
                    }
                    header {
                        p.masthead { "Avalanche chess" }
                        h1 { bdi { (title) } }
                        @if let [event] = &events[..] { (details(event, Some(&title))) }
                        @if !self.links.is_empty() {
                            nav { @for (label, address) in &self.links { a href=(address) { (label) } " " } }
                        }
                    }
                    main { @for (index, event) in events.iter().enumerate() {
                        @if events.len() > 1 {
                            h2.event { bdi { (event.name.unwrap_or("Other games")) } }
                            (details(event, event.name))
                        }
                        @if let Some(tournament) = event.tournament().filter(|_| self.has_crosstables) { (crosstable(&tournament)) }
                        @for note in self.notes.iter().filter(|_| index == 0) { p.remark { bdi { (note) } } }
                        .games { (self.games_of(event, &title)) }
                    } }
                    footer {
                        "In Avalanche chess each move is followed by a push of one enemy pawn: "
                        (self.pieces.spell("Nf3/a6")) " is the move " (self.pieces.spell("Nf3")) ", and a push to a6."
                        @if diagrams > 0 && avalanche_web::has_page() { " Pieces by Colin M. L. Burnett, GPL-2.0-or-later." }
                    }
                }
            }
        };
        Ok(page.0 + "\n")
    }

    fn games_of(&self, event: &Event, title: &str) -> Markup {
        let has_rounds = event.games.len() > 1 && event.has_rounds();
        let rounds =
            event.games.chunk_by(|one, other| !has_rounds || tags::round(one.1) == tags::round(other.1));
        let [has_variant, has_date] =
            [event.shared(|game| Some(game.variant())).is_some(), event.games.len() == 1 || has_rounds];
        html! { @for round in rounds {
            @if let Some(number) = tags::round(round[0].1).filter(|_| has_rounds) { h2.round { "Round " (number) } }
            @for &(number, game) in round {
                @let result = tags::result(game);
                @let about = [
                    (!has_variant).then(|| game.variant().tag()),
                    tag(game, "Date").filter(|_| !has_date).map(tags::date),
                    tag(game, "Annotator").map(|name| format!("Notes by {name}")),
                    ending(game),
                ];
                article id={ "game-" (number) } {
                    @if players(game).is_some_and(|names| names != title || has_ratings(game)) || event.games.len() > 1 {
                        @let heading = html! {
                            span { (player(game, Color::White)) " – " (player(game, Color::Black)) }
                            b { (result.as_deref().unwrap_or("*")) }
                        };
                        @if has_rounds { h3.players { (heading) } } @else { h2.players { (heading) } }
                    }
                    (line_of("about", about))
                    (movetext(game, self.pieces, result.as_deref()))
                }
            }
        } }
    }
}

fn players(game: &Record) -> Option<String> {
    let [white, black] = Color::ALL.map(|color| tags::player(game, color));
    white.or(black).map(|_| format!("{} – {}", white.unwrap_or("?"), black.unwrap_or("?")))
}

fn has_ratings(game: &Record) -> bool {
    Color::ALL.into_iter().any(|color| tags::rating(game, color).is_some())
}

fn player(game: &Record, color: Color) -> Markup {
    html! {
        bdi { (tags::player(game, color).unwrap_or("?")) }
        @if let Some(rating) = tags::rating(game, color) { "\u{a0}" small { (rating) } }
    }
}

/// What the turns do not show.
fn ending(game: &Record) -> Option<String> {
    let words = match tag(game, "Termination").map(str::to_lowercase).as_deref() {
        Some("double forfeit") => "Lost by both",
        _ if tags::is_forfeit(game) && tags::half_points(game) != Some([1, 1]) => "Forfeit",
        Some("time forfeit") => "Decided on time",
        Some("adjudication") => "Decided by a ruling",
        Some("abandoned") => "Abandoned",
        _ if game.outcome()?.reason() == avalanche_rules::Reason::Checkmate => return None,
        _ => return Some(game.outcome()?.to_string()),
    };
    Some(words.into())
}

/// All that the event's games share, but for what its `heading` says.
fn details(event: &Event, heading: Option<&str>) -> Markup {
    let dates = event.records().filter_map(|game| tag(game, "Date"));
    let days =
        dates.clone().min().zip(dates.max()).map(|(first, last)| match [first, last].map(tags::date) {
            [first, last] if first == last => first,
            [first, last] => format!("{first} to {last}"),
        });
    let round = event.shared(|game| tag(game, "Round")).filter(|_| event.games.len() == 1);
    let parts = [
        event.name.filter(|&name| Some(name) != heading).map(Into::into),
        round.map(|round| format!("Round {round}")),
        days,
        event.shared(|game| Some(game.variant().tag())).filter(|variant| variant != "Avalanche"),
        event.shared(tags::time_control),
        event.shared(|game| tag(game, "Site")).map(Into::into),
    ];
    line_of("details", parts)
}

fn line_of<const N: usize>(class: &str, parts: [Option<String>; N]) -> Markup {
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    html! { @if !parts.is_empty() {
        p class=(class) { @for (index, part) in parts.iter().enumerate() { @if index > 0 { " · " } bdi { (part) } } }
    } }
}
