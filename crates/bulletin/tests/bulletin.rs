//! What a bulletin says.

use avalanche_bulletin::{Bulletin, Pieces, tidy};
use avalanche_records::{NodeId, Reader, Record};

fn html(pgn: &str, pieces: &str) -> String {
    let games = Reader::new(pgn.as_bytes()).map(|game| game.unwrap().record).collect();
    Bulletin::new(games, pieces.parse().unwrap()).html().unwrap()
}

/// The text between two marks, with a line for each row and paragraph.
fn text(html: &str, from: &str, to: &str) -> String {
    let part = html.split_once(from).unwrap().1.split_once(to).unwrap().0;
    let part = part.replace("</td>", "|").replace("</th>", "|").replace("</tr>", "\n");
    let pieces = part.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text));
    pieces.collect::<String>().trim().into()
}

fn game(tags: &str, white: &str, black: &str, rest: &str) -> String {
    format!("[Event \"Cup\"]{tags}[White \"{white}\"][Black \"{black}\"]\n\n{rest}\n\n")
}

#[test]
fn the_game_is_set_apart_from_its_comments_and_variations() {
    let pgn = "{Before.} 1. e4/f6! $16 {Sharp. [%clk 0:01:00] [%br] Or so.} (1. d4/c6 {Slow} Nf6/a3 ({Better} 1... d5/h3) \
               2. Nc3/a6 {[%result 1/2-1/2]}) Nh6/a3 2. Qh5/b6+ g6/b3?? 1-0";
    let expected = "Before.\n1.e4/f6! ±\nSharp.\nOr so. (1.d4/c6 Slow 1…♘f6/a3 (Better 1…d5/h3) 2.♘c3/a6 ½–½)\n\
                    1…♘h6/a3 2.♕h5/b6+ g6/b3?? 1–0";
    assert_eq!(text(&html(pgn, "figurines"), "<article", "</article>"), expected);
}

#[test]
fn a_reviews_advice_takes_the_bulletins_letters_and_an_annotators_words_stay() {
    let pgn = "1. Nh3/a6 {[%blame move] Blunder: Nh3 was the wrong move; play Nf3/a6 instead. Rd1!} *";
    let expected = "1.Ch3/a6\nBlunder: Ch3 was the wrong move; play Cf3/a6 instead. Rd1!";
    assert_eq!(text(&html(pgn, "french"), "<article", "</article>"), expected);
}

#[test]
fn diagrams_stand_where_they_are_asked_for_and_at_a_start_that_needs_one() {
    let captions = |pgn: &str| {
        let page = html(pgn, "english");
        assert_eq!(page.matches("id=\"white-king\"").count(), usize::from(page.contains("<figure>")));
        Vec::from_iter(
            page.split("<figcaption>").skip(1).map(|rest| rest.split_once('<').unwrap().0.to_owned()),
        )
    };
    assert!(captions("1. e4/f6 {No [diagram]} *").is_empty());
    assert_eq!(
        captions("1. e4/f6 $220 Nh6/a3 (1... e6/a3 {See [#] this}) 2. d4/a6 $201 *"),
        ["After 1.e4/f6", "After 1…e6/a3", "After 2.d4/a6"]
    );
    let start = "[FEN \"rnbqkbnr/ppppp1pp/5p2/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\"]";
    assert_eq!(captions(&format!("{start} 1... Nh6/a3 *")), ["Black to move"]);
    let set = format!("[Opening \"1. e4/f6\"]{start} 1... Nh6/a3 *");
    assert_eq!(text(&html(&set, "german"), "<article", "</article>"), "1.e4/f6 1…Sh6/a3");
}

#[test]
fn the_turns_read_back_in_every_alphabet() {
    for (seed, name) in (0..).zip(Pieces::names().repeat(10)) {
        let (mut rng, mut record, mut at) = (fastrand::Rng::with_seed(seed), Record::default(), NodeId::ROOT);
        while let Some(turn) = rng.choice(record[at].position().legal_turns()).filter(|_| at.index() < 120) {
            let Ok(next) = record.play(at, turn) else { break };
            at = next;
        }
        let page = Bulletin::new(vec![record.clone()], name.parse().unwrap()).html().unwrap();
        let read: Record = text(&page, "<p class=\"line\">", "</p>").parse().unwrap();
        assert!(read.turns().eq(record.turns()), "{name}, seed {seed}");
    }
}

#[test]
fn a_round_robin_has_a_column_for_each_opponent() {
    let games = [
        game("", "Ann", "Bob", "1. e4/f6 Nh6/a3 0-1"),
        game("[Termination \"forfeit\"]", "Bob", "Ann", "1-0"),
        game("", "Cy", "Ann", "1/2-1/2"),
        game("[Termination \"double forfeit\"]", "Bob", "Cy", "*"),
        game("", "Cy", "Bob", "1. e4/f6 *"),
    ];
    let page = html(&games.concat(), "english");
    let rows = "No.|Player|Points|1|2|3|DE|SB|WIN|\n1|Bob|2||1 +|− *|0|1|2|\n2|Ann|½|0 −||½|½|¼|0|\n3|Cy|½|− *|½||½|¼|0|";
    assert_eq!(text(&page, "<thead>", "</table>"), rows);
    assert!(page.contains("Nos. 2–3 share their place."));
    assert!(page.contains("<a href=\"#game-2\">+</a>") && page.contains("<article id=\"game-2\">"));
}

#[test]
fn a_swiss_has_a_column_for_each_round_and_counts_its_byes() {
    let tags =
        |round, bye| format!("[Round \"{round}\"][EventType \"swiss\"][EventCycles \"2\"][Bye \"{bye}\"]");
    let games = [
        game(&tags("2.1", "Bob"), "Cy", "Ann", "0-1"),
        game(&tags("1.1", "Cy"), "Ann", "Bob", "1-0"),
        game(&tags("1.2", "Cy"), "Bob", "Ann", "1/2-1/2"),
    ];
    let rows = text(&html(&games.concat(), "english"), "<tbody>", "</table>");
    let starts = ["1|Bob|2½|2b 0 ½|bye 1 1|", "2|Ann|2½|1w 1 ½|3b 1|", "3|Cy|2|bye 1 1|2w 0|"];
    assert!(rows.lines().zip(starts).all(|(row, start)| row.starts_with(start)), "{rows}");
}

#[test]
fn a_match_has_a_column_for_each_game_and_a_team_event_has_no_table() {
    let pair = game("", "Ann", "Bob", "0-1") + &game("", "Bob", "Ann", "1/2-1/2");
    let page = html(&pair.repeat(13), "english");
    assert_eq!(
        text(&page, "Games from 25", "</table>").rsplit('>').next().unwrap(),
        "Player|Points|25|26|\nBob|19½|1|½|\nAnn|6½|0|½|"
    );
    assert!(!html(&pair.replace("[White ", "[WhiteTeam \"A\"][White "), "english").contains("<table"));
}

#[test]
fn a_hand_kept_file_gives_the_right_crosstable_and_is_told_what_was_mended() {
    let round = |number| format!("[EventType \"swiss\"][Round \"{number}\"][WhiteElo \"0\"]");
    let first = game(&round(1), "Müller, H.", "Brown", "1. e4/f6 Nh6/a3 1-0");
    let rest = [
        game(&round(1), "BYE", "Cy", "0-1"),
        game(&(round(2) + "[Result \"-/+\"]"), "Cy", "müller,H", "-/+"),
        game(&round(2), "brown", "Bye", "1/2-1/2"),
    ];
    let pgn = first.repeat(2) + &rest.concat();
    let mut games = Reader::new(pgn.as_bytes()).map(|game| game.unwrap().record).collect();
    let remarks = Vec::from_iter(tidy(&mut games)).join("; ");
    assert!(
        remarks.contains(r#""müller,H" is taken to be "Müller, H.""#) && remarks.ends_with("left out: 1"),
        "{remarks}"
    );
    let page = Bulletin::new(games, Pieces::default()).html().unwrap();
    let rows = "1|Müller, H.|2|3w 1|2b +|2|2½|2½|\n2|Cy|1|bye 1|1w −|1|2|1|\n3|Brown|½|1b 0|bye ½|2|2½|¼|";
    assert_eq!(text(&page, "<tbody>", "</table>"), rows);
    assert!(!page.contains('∓'));
}

#[test]
fn names_and_comments_stay_text_and_nothing_is_fetched() {
    let evil = "</title></style><img src=x onerror=alert(1)>&amp;'";
    let names = [
        "Event",
        "Site",
        "Date",
        "Round",
        "Annotator",
        "WhiteElo",
        "TimeControl",
        "Termination",
        "Opening",
        "Bye",
    ];
    let tags: String = names.map(|name| format!("[{name} \"{evil}\"]")).concat();
    let one = format!(
        "{tags}[White \"{evil}\"][Black \"B{evil}\"]\n\n{{{evil}}} 1. e4/f6 {{{evil} [#] [%result {evil}]}} ({{{evil}}} 1. d4/c6) *\n\n"
    );
    for pgn in [one.clone(), one.repeat(2)] {
        let games = Reader::new(pgn.as_bytes()).map(|game| game.unwrap().record).collect();
        let mut bulletin = Bulletin::new(games, Pieces::default());
        bulletin.notes = vec![evil.into()];
        let page = bulletin.html().unwrap();
        assert!(
            page.matches("&lt;img src=x onerror=alert(1)&gt;&amp;amp;").count() >= 10
                && !page.contains("<img")
        );
        assert!(page.split("href=\"").skip(1).all(|rest| rest.starts_with('#') || rest.starts_with("data:")));
        assert!(!page.contains("url(") && !page.contains("<script"));
    }
}

#[test]
fn a_ruled_draw_with_no_turns_is_not_called_a_forfeit() {
    let page = html(&game("[Termination \"adjudication\"]", "Ann", "Bob", "1/2-1/2"), "english");
    assert!(page.contains("Decided by a ruling") && !page.contains("Forfeit"));
}
