//! A tournament's crosstable: a column for each opponent in a round robin, each round in a Swiss, and each game in a match.

use avalanche_club::{Encounter, Placing, System, standings};
use maud::{Markup, html};

use crate::{event::Tournament, tags::points};

/// A cell's results wrap after so many.
const RESULTS_A_LINE: usize = 12;
/// A longer match goes on in another table.
const GAMES_A_TABLE: usize = 24;

/// One player's side of an encounter.
struct Entry {
    round: u32,
    opponent: Option<usize>,
    is_white: bool,
    sign: &'static str,
    game: Option<usize>,
}

pub fn crosstable(tournament: &Tournament) -> Markup {
    let Tournament { system, players, encounters, rounds } = tournament;
    let games: Vec<Encounter> = encounters.iter().map(|&(encounter, _)| encounter).collect();
    let (placings, is_swiss) = (standings(*system, players.len(), &games), *system == System::Swiss);
    let mut rows = vec![0; players.len()];
    (1..).zip(&placings).for_each(|(row, placing)| rows[placing.player] = row);
    let cards: Vec<Vec<Entry>> = placings.iter().map(|placing| card(tournament, placing.player)).collect();
    if players.len() == 2 && !is_swiss {
        return match_table(tournament, &placings, &cards);
    }
    let columns: Vec<u32> =
        if is_swiss { rounds.iter().copied().collect() } else { (1..=rows.len() as u32).collect() };
    let is_in = |entry: &Entry, column: u32| {
        if is_swiss {
            entry.round == column
        } else {
            entry.opponent.is_some_and(|player| rows[player] == column)
        }
    };
    let in_cell = |card: &Vec<Entry>| {
        columns.iter().map(|&at| card.iter().filter(|entry| is_in(entry, at)).count()).max()
    };
    let widest = cards.iter().filter_map(in_cell).max().unwrap_or(1).min(RESULTS_A_LINE);
    let has_ratings = players.iter().any(|player| player.rating.is_some());
    let longest_name = players.iter().map(|player| player.name.chars().count()).max().unwrap_or(0).min(30);
    // In tenths of an em, from which the style sheet finds the type that fits the paper.
    let width = 190 + 6 * longest_name + columns.len() * (9 * widest + if is_swiss { 26 } else { 9 });
    html! {
        .scrolls tabindex="0" role="region" aria-label="Crosstable" { table.crosstable style={ "--width:" (width) } {
            thead { tr {
                th { "No." } th.name { "Player" } @if has_ratings { th.rating { "Rating" } } th.points { "Points" }
                @for column in &columns { th { @if is_swiss { "R" } (column) } }
                @for (code, name) in system.tie_breaks().map(|tie_break| tie_break.names()) { th title=(name) { (code) } }
            } }
            tbody { @for (row, (placing, card)) in (1..).zip(placings.iter().zip(&cards)) { tr {
                td { (row) }
                th.name scope="row" { bdi { (players[placing.player].name) } }
                @if has_ratings { td.minor.rating { (players[placing.player].rating.unwrap_or_default()) } }
                td.points { (points(placing.points)) }
                @for &column in &columns {
                    @let entries: Vec<&Entry> = card.iter().filter(|entry| is_in(entry, column)).collect();
                    td.own[!is_swiss && column == row] { (cell(&entries, is_swiss.then_some(&rows))) }
                }
                @for value in placing.tie_breaks { td.minor { (points(value)) } }
            } } }
        } }
        p.legend {
            @if is_swiss { "Each round has the opponent’s number, w or b for the first game’s colour, and the results. " }
            (signs(tournament))
            @for equals in placings.chunk_by(|one, other| one.place == other.place).filter(|equals| equals.len() > 1) {
                "Nos. " (equals[0].place) "–" (equals[0].place + equals.len() - 1) " share their place. "
            }
            "Ties are broken by "
            (system.tie_breaks().map(|tie_break| tie_break.names()).map(|(code, name)| format!("{code} ({name})")).join(", then "))
            "."
        }
    }
}

fn match_table(tournament: &Tournament, placings: &[Placing], cards: &[Vec<Entry>]) -> Markup {
    let games: Vec<usize> = (0..tournament.encounters.len()).collect();
    html! {
        @for games in games.chunks(GAMES_A_TABLE) {
            @let label = format!("Games from {}", games[0] + 1);
            .scrolls tabindex="0" role="region" aria-label=(label) { table style={ "--width:" (200 + 20 * games.len()) } {
                thead { tr { th.name { "Player" } th.points { "Points" } @for game in games { th { (game + 1) } } } }
                tbody { @for (placing, card) in placings.iter().zip(cards) { tr {
                    th.name scope="row" { bdi { (tournament.players[placing.player].name) } }
                    td.points { (points(placing.points)) }
                    @for entry in games.iter().map(|&game| &card[game]) {
                        td.black[!entry.is_white] { (cell(&[entry], None)) }
                    }
                } } }
            } }
        }
        p.legend { (signs(tournament)) "A shaded game was played with Black." }
    }
}

/// Explains those that it has.
fn signs(tournament: &Tournament) -> Markup {
    let mut games = tournament.encounters.iter().map(|(game, _)| game).filter(|game| game.black.is_some());
    html! {
        @if games.clone().any(|game| game.is_forfeit) { "+ and − are a win and a loss by forfeit. " }
        @if games.any(|game| game.half_points.is_none()) { "* is a game in play. " }
    }
}

fn card(tournament: &Tournament, player: usize) -> Vec<Entry> {
    let entry =
        |&(Encounter { round, white, black, half_points, is_forfeit }, game): &(Encounter, Option<usize>)| {
            let side = [Some(white), black].into_iter().position(|seat| seat == Some(player))?;
            let signs = if is_forfeit && black.is_some() { ["−", "½", "+"] } else { ["0", "½", "1"] };
            let sign = half_points.map_or("*", |both| signs[both[side] as usize]);
            Some(Entry { round, opponent: [black, Some(white)][side], is_white: side == 0, sign, game })
        };
    tournament.encounters.iter().filter_map(entry).collect()
}

/// With each player's row, it names the opponent.
fn cell(entries: &[&Entry], rows: Option<&Vec<u32>>) -> Markup {
    html! {
        @for (index, entry) in entries.iter().enumerate() {
            @if index > 0 { @if index % RESULTS_A_LINE == 0 { br; } @else { " " } }
            @if let Some(rows) = rows.filter(|_| index == 0 || entries[index - 1].opponent != entry.opponent) {
                span.minor { @match entry.opponent {
                    Some(opponent) => { (rows[opponent]) (if entry.is_white { "w" } else { "b" }) },
                    None => "bye",
                } } " "
            }
            @match entry.game { Some(game) => a href={ "#game-" (game) } { (entry.sign) }, None => (entry.sign) }
        }
    }
}
