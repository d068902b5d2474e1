//! Tie-breaks, against examples that were worked out from FIDE's definitions without the code.

use avalanche_club::{Encounter, System, standings};

/// Each word is White, a result and Black. `>`, `=` and `<` were played, `+` and `-` are White's win and loss by
/// forfeit, `?` is in play, and a lone letter has the bye.
fn table(system: System, players: usize, rounds: &[&str]) -> Vec<String> {
    let encounter = |round, word: &[u8]| {
        let half_points = match word.get(1) {
            None | Some(b'>' | b'+') => Some([2, 0]),
            Some(b'=') => Some([1, 1]),
            Some(b'?') => None,
            _ => Some([0, 2]),
        };
        let player = |letter: &u8| usize::from(letter - b'A');
        let is_forfeit = matches!(word.get(1), Some(b'+' | b'-'));
        Encounter { round, white: player(&word[0]), black: word.get(2).map(player), half_points, is_forfeit }
    };
    let games = (1..)
        .zip(rounds)
        .flat_map(|(round, text)| text.split(' ').map(move |word| encounter(round, word.as_bytes())));
    let rows = standings(system, players, &games.collect::<Vec<_>>()).into_iter();
    rows.map(|row| {
        format!("{} {} {} {:?}", row.place, char::from(b'A' + row.player as u8), row.points, row.tie_breaks)
    })
    .collect()
}

#[test]
fn a_round_robin_goes_by_direct_encounter_before_sonneborn_berger_and_counts_forfeits_as_games() {
    // A and B have 2½. A beat B (2½) and E (1), and drew with D (2): 2.5 + 1 + 1. B beat C (2) and D, and drew
    // with E: 2 + 2 + 0.5. C and D have 2, and D won their game. C beat A and E; D has C, and half of A and E.
    let rounds = ["A>B C+E", "A<C D=E", "A=D B=E", "A>E B>D", "B>C", "D>C"];
    let expected = [
        "1 A 2.5 [1.0, 4.5, 2.0]",
        "2 B 2.5 [0.0, 4.5, 2.0]",
        "3 D 2 [1.0, 3.75, 1.0]",
        "4 C 2 [0.0, 3.5, 2.0]",
        "5 E 1 [0.0, 2.25, 0.0]",
    ];
    assert_eq!(table(System::RoundRobin, 5, &rounds), expected);
}

#[test]
fn a_direct_encounter_is_applied_again_to_those_whom_it_leaves_tied() {
    // A to D have 3, and among themselves 2, 1½, 1½ and 1. Then C is ahead of B by their own game, though B's
    // Sonneborn-Berger is the greater: 3 + 1.5 + 2.5 + 0.25 against 3 + 1.5 + 1.25 + 0.5.
    let rounds = ["B>A C>B A>C A>D B=D C=D", "A<E A>F B>E B=F C=E C>F D>E D>F E>F"];
    let rows = table(System::RoundRobin, 6, &rounds);
    assert_eq!(rows[1..3], ["2 C 3 [1.5, 6.25, 2.0]", "3 B 3 [1.5, 7.25, 2.0]"]);
    let circle = table(System::RoundRobin, 3, &["A>B B>C C>A"]);
    assert_eq!(circle, ["A", "B", "C"].map(|name| format!("1 {name} 1 [1.0, 1.0, 1.0]")));
}

#[test]
fn a_direct_encounter_waits_until_all_the_tied_have_met() {
    let rows = table(System::RoundRobin, 4, &["A>B C>D", "B>D A?C"]);
    assert_eq!(rows[..3], ["1 A 1 [0.0, 1.0, 1.0]", "2 B 1 [0.0, 0.0, 1.0]", "2 C 1 [0.0, 0.0, 1.0]"]);
}

#[test]
fn a_swiss_counts_unplayed_rounds_as_article_16_does() {
    // F withdraws after round 2 with ½, and is worth 1½ to opponents. The others have A 3, B 2½, C 2, D 1, E 2.
    let rounds = ["A>D B=E C=F", "A=C B>F E+D", "A>B C>E D", "E=A B+C D?G"];
    let rows = table(System::Swiss, 7, &rounds);
    let row = |name: &str| rows.iter().find(|row| row.contains(name)).unwrap().as_str();
    // A met D 1, C 2, B 2½, E 2: 7½, less the least. SB = 1 + 1 + 2.5 + 1.
    assert_eq!(row("A"), "1 A 3 [6.5, 7.5, 5.5]");
    // B met E 2, F 1½, A 3, and for the forfeit a dummy of 2½. SB = 1 + 1.5 + 0 + 2.5.
    assert_eq!(row("B"), "2 B 2.5 [7.5, 9.0, 5.0]");
    // E met B 2½, a dummy of 2, C 2, A 3. SB = 1.25 + 2 + 0 + 1.5.
    assert_eq!(row("E"), "3 E 2 [7.5, 9.5, 4.75]");
    // C met F 1½, A 3, E 2, and a dummy of 2. The forfeit is cut, though F is worth less. SB = 0.75 + 1.5 + 2.
    assert_eq!(row("C"), "4 C 2 [6.5, 8.5, 4.25]");
    // D met A 3, and two dummies of 1. SB is the bye's dummy.
    assert_eq!(row("D"), "5 D 1 [4.0, 5.0, 1.0]");
    // F met C 2, B 2½, and two dummies of ½.
    assert_eq!(row("F"), "6 F 0.5 [5.0, 5.5, 1.0]");
}
