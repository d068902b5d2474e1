//! Problems as composers type them.

use avalanche_problems::{Defaults, MAX_FILE_BYTES, Problem, ReadError, is_problem_text, read};
use fastrand::Rng;

use crate::{problem, solved};

const FILE: &str = "\
A. Composer
The Pusher, 2027
White: Kc6, Qc1
Black: Ka8
#2
b) wQc1->b1
c) +bPa7

% Not yet tested.
Second
8/8/3k4/1r6/6b1/2S5/5B2/K7
h#2 2 solutions (3+3)

wKc6 wQc1 bKa8 s#1

Kc6 Qc1 a2 - Ka8 h7 =2

White Kc6 Gc1 Black Ka8 #2

BeginProblem
Author Third
Pieces white Kc6 Qc1
       black Ka8
Stipulation #2
Option Try SetPlay Variation
Twin move c1 b1
Twin continued add black Pa7
NextProblem
Forsyth k7/8/2K5/8/8/8/8/2Q5
Stip h#2
Option WhiteToPlay
EndProblem
";

fn described(problem: Result<Problem, ReadError>) -> String {
    problem.map_or_else(
        |error| error.to_string(),
        |problem| {
            let fen = problem.position().fen();
            let parts = problem.heading.iter().cloned().chain(problem.twin.clone());
            let board = fen.split(' ').next().map(String::from);
            parts.chain(board).chain([problem.caption()]).collect::<Vec<_>>().join(" | ")
        },
    )
}

fn all(text: &str) -> Vec<String> {
    read(text, Defaults::default()).into_iter().map(described).collect()
}

#[test]
fn a_position_reads_the_same_however_it_is_typed() {
    let clean = problem("k7/p6p/2K5/8/8/8/8/1NQ3N1 w - - 0 1 #2");
    for typed in [
        "k7/p6p/2K5/8/8/8/8/1SQ3S1 #2",
        "White Kc6 Qc1 Sb1g1 Black Ka8 Pa7h7 #2",
        "#2\nwhite kc6 qc1 sb1 sg1\nblack ka8 pa7 ph7",
        "W: Kc6, Qc1, Nb1, Ng1. B: Ka8, a7, h7. # 2",
        "Black: Ka8, Pa7, h7\r\nWhite: Kc6, Qc1, Sb1, Sg1\r\n‡2 (4+3)",
        "wKc6 wQc1 wSb1 wSg1 bKa8 bPa7 bPh7 #2",
        "Kc6,Qc1,Sb1,Sg1 – Ka8,a7,h7 #2",
        "\u{feff}White ♔c6 ♕c1 ♘b1 ♘g1\u{a0}Black ♚a8 ♟a7 ♟h7 #2",
        "White Kc6 Qc1 Sb1g1 (4) Black Ka8 a7 h7 (3)\nMate in 2 moves C+ Avalanche Chess",
        "♔c6 ♚a8 ♕c1 ♟a7 ♘b1 ♟h7 ♘g1 #2",
        "White Kc6 Qc1 Sb1g1 Black Ka8 Pa7 h7 #2\n1.Qc4! (2.Qg8#)\n1...a6 2.Qxa6#\n\nSolution:\nb) 1. O-O",
        "BeginProblem\npie whi Kc6 Qc1 Sb1g1 bla Ka8 Pa7h7\nsti #2\nopt try\nend",
        "begi\npiec whit Kc6 Qc1 Sb1g1 blac Ka8 Pa7h7\nstip #2\ncond Avalanche\nendp",
    ] {
        assert_eq!(problem(typed), clean, "{typed}");
    }
}

#[test]
fn black_begins_help_play_unless_the_text_says_otherwise() {
    for (text, caption) in [
        ("White Kc6 Qc1 Black Ka8 h#2", "h#2 (2+1), Black begins"),
        ("White Kc6 Qc1 Black Ka8 h#2.5", "h#2.5 (2+1), White begins"),
        ("White Kc6 Qc1 Black Ka8 s=2", "s=2 (2+1), White begins"),
        ("White Kc6 Qc1 Black Ka8 #2 Black to move", "#2 (2+1), Black begins"),
        ("h #2\nWhite Kc6 Qc1 Black Ka8 1.2;1.1", "h#2 (2+1), 2 solutions, Black begins"),
        ("Helpstalemate in 2\nWhite Kc6 Qc1 Black Ka8 0.3.1.1", "h=1.5 (2+1), 3 solutions, White begins"),
        ("k7/8/2K5/8/8/8/8/2Q5 w h#2 2.1.1.1", "h#2 (2+1), 2 solutions, White begins"),
    ] {
        assert_eq!(problem(text).caption(), caption);
    }
}

#[test]
fn a_list_may_castle_and_a_fen_says_whether_it_may() {
    let rights = |text: &str| problem(text).position().fen().split(' ').nth(2).unwrap().to_owned();
    assert_eq!(rights("White Ke1 Ra1h1 Black Ke8 Ra8 #2"), "KQq");
    assert_eq!(rights("White Ke1 Ra1h1 Black Ke8 Ra8 #2\nOption NoCastling a1e8"), "K");
    assert_eq!(rights("r3k3/8/8/8/8/8/8/R3K2R w Q #2"), "Q");
}

#[test]
fn a_file_gives_each_problem_and_twin_and_a_fault_costs_no_other() {
    assert_eq!(
        all(FILE),
        [
            "A. Composer | The Pusher, 2027 | a) | k7/8/2K5/8/8/8/8/2Q5 | #2 (2+1), White begins",
            "A. Composer | The Pusher, 2027 | b) wQc1->b1 | k7/8/2K5/8/8/8/8/1Q6 | #2 (2+1), White begins",
            "A. Composer | The Pusher, 2027 | c) +bPa7 | k7/p7/2K5/8/8/8/8/2Q5 | #2 (2+2), White begins",
            "Second | 8/8/3k4/1r6/6b1/2N5/5B2/K7 | h#2 (3+3), 2 solutions, Black begins",
            "k7/8/2K5/8/8/8/8/2Q5 | s#1 (2+1), White begins",
            "k7/7p/2K5/8/8/8/P7/2Q5 | =2 (3+2), White begins",
            "line 18: \"Gc1\" has a grasshopper, and fairy pieces are not supported",
            "Third | a) | k7/8/2K5/8/8/8/8/2Q5 | #2 (2+1), White begins",
            "Third | b) wQc1->b1 | k7/8/2K5/8/8/8/8/1Q6 | #2 (2+1), White begins",
            "Third | c) further +bPa7 | k7/p7/2K5/8/8/8/8/1Q6 | #2 (2+2), White begins",
            "k7/8/2K5/8/8/8/8/2Q5 | h#1.5 (2+1), White begins",
        ]
    );
    assert_eq!(all(&FILE.replace('\n', "\r\n")), all(FILE));
}

#[test]
fn a_twin_moves_adds_removes_or_exchanges_men() {
    for (changes, twin) in [
        ("Twin move c1 b1", "b) wQc1->b1 | k7/7p/2K5/8/8/8/8/1Q6 | #2 (2+2)"),
        ("b) Qc1 → h7", "b) -bPh7 wQc1->h7 | k7/7Q/2K5/8/8/8/8/8 | #2 (2+1)"),
        ("Twin add white Sa1b1", "b) +wNa1 +wNb1 | k7/7p/2K5/8/8/8/8/NNQ5 | #2 (4+2)"),
        ("b) −bPh7", "b) -bPh7 | k7/8/2K5/8/8/8/8/2Q5 | #2 (2+1)"),
        ("b) a8<->c6 remove c1", "b) bKa8<->wKc6 -wQc1 | K7/7p/2k5/8/8/8/8/8 | #2 (1+2)"),
        ("d) wQc1->wRc1", "d) wQc1->wRc1 | k7/7p/2K5/8/8/8/8/2R5 | #2 (2+2)"),
        ("b) h=3", "b) h=3 | k7/7p/2K5/8/8/8/8/2Q5 | h=3 (2+2)"),
    ] {
        let second = all(&format!("k7/7p/2K5/8/8/8/8/2Q5 #2\n{changes}")).remove(1);
        assert!(second.starts_with(twin), "{second}");
    }
}

#[test]
fn a_man_with_no_letter_is_a_pawn_whatever_the_other_side_writes() {
    let clean = problem("8/2p2Q2/4P3/8/3K4/6R1/8/3k4 #2");
    for typed in ["White Kd4 Qf7 Rg3 e6 Black Kd1 Pc7 #2", "White Kd4 Qf7 Rg3 Pe6 Black Kd1 c7 #2"] {
        assert_eq!(problem(typed), clean, "{typed}");
    }
}

#[test]
fn what_stands_above_a_problem_belongs_to_it() {
    let [first, second] = ["Kc6 Qc1 - Ka8 #2", "Kf4 c5 - Kh1 e3 =2"];
    for above in [
        "3 solutions",
        "Variant standard-no-ep",
        "Black to move",
        "Problem #12",
        "H3 Anon",
        "2.1 Anon",
        "Circe",
    ] {
        let both = read(&format!("{first}\n\n{above}\n{second}"), Defaults::default());
        let alone = read(&format!("\n\n{above}\n{second}"), Defaults::default());
        assert_eq!(both, [vec![Ok(problem(first))], alone].concat(), "{above}");
        assert!(both.len() == 2 && both[1] != Ok(problem(second)), "{above}");
    }
}

#[test]
fn a_number_in_a_heading_is_the_stipulation_only_where_there_is_no_other() {
    let board = "k7/8/2K5/8/8/8/8/2Q5";
    assert_eq!(
        all(&format!("Problem #12\n{board} =2\n\nAnon #3\n{board}\n\n#4\n{board}")),
        [
            format!("Problem #12 | {board} | =2 (2+1), White begins"),
            format!("Anon #3 | {board} | #3 (2+1), White begins"),
            format!("{board} | #4 (2+1), White begins"),
        ]
    );
}

#[test]
fn a_numbered_list_is_not_taken_for_a_solution() {
    let defaults = Defaults { stipulation: "#2".parse().ok(), ..Defaults::default() };
    let problems = read("1. Kc6 Qc1 - Ka8\n\n2. Kc6 Qd1 - Ka8\n\n3. wKc6 wQe1 bKa8", defaults);
    let headings: Vec<_> = problems.into_iter().map(|problem| problem.unwrap().heading).collect();
    assert_eq!(headings, [["1."], ["2."], ["3."]]);
}

#[test]
fn a_bad_twin_costs_only_those_that_continue_it() {
    let read = all("Kc6 Qc1 - Ka8 #2\nb) rotate 90\n+c) c1->b1\nd) c1->d1\n+e) c6->c7");
    assert!(read[0].starts_with("a) | ") && read[1].starts_with("line 2: twin b: "), "{read:?}");
    assert_eq!(read[2], "line 3: twin c: it continues a twin that is refused");
    assert_eq!(read[4], "e) further wKc6->c7 | k7/2K5/8/8/8/8/8/3Q4 | #2 (2+1), White begins");
}

#[test]
fn a_problem_reads_back_with_its_printed_solution() {
    for typed in
        ["Kc6 Qc1 - Ka8 #2 4 solutions", "Kb6 Rh1 - Ka8 h#2", "Kc6 Qc1 - Ka8 #1", "Kf4 c5 - Kh1 e3 h#2"]
    {
        let first = problem(&format!("Anon\nb) wQd1->c1\n{typed}"));
        let text = format!(
            "{}\n{}\n{}\n\n{}",
            first.heading.join("\n"),
            first.position(),
            first.caption(),
            solved(&first)
        );
        assert!(is_problem_text(&text), "{text}");
        assert_eq!(problem(&text), first, "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, fault) in [
        ("White Kc6 Qc1\nBlack Ka8 Zh7 #2", "line 2: \"Zh7\" has a zebra"),
        ("White Kc6 Sb1 Nc1 Black Ka8 #2", "line 1: N is a nightrider"),
        ("BeginProblem\nPieces white Kc6 Nc1 black Ka8\nStip #2", "line 2: N is a nightrider"),
        ("k7/8/2K5/8/8/8/8/2G5 #2", "line 1: \"2G5\" has a grasshopper"),
        ("White Kc6 Qc1 Black Ka8 #2\nCondition Madrasi", "line 2: the fairy condition \"Madrasi\""),
        ("White Kc6 Qc1 Black Ka8 #2\nCirce", "line 2: the fairy condition \"Circe\""),
        ("White Kc6 Qc1 Black Ka8\nser-h#4", "line 2: \"ser-h#4\" is not a stipulation"),
        ("White Kc6 Qc1 Black Ka8", "line 1: there is no stipulation"),
        ("White Kc6 Qc6 Black Ka8 #2", "line 1: two men stand on c6"),
        ("White Kc6 Qa1 Black Ka8 #2", "line 1: Black is in check, and White is to move"),
        ("White Kc6 Qc1 Black Ka8 #2 (3+1)", "line 1: the men number 2+1"),
        ("White Kc6 Rc1,c2 Black Ka8 #2", "line 1: the man on c2 may be a rook or a pawn"),
        ("White Kc6, Sb1, c3, Pa2 Black Ka8 #2", "line 1: the man on c3 may be a knight or a pawn"),
        ("wKc6 wQc1 bKa8 ba7 #2", "line 1: \"ba7\" may be a bishop or a black pawn"),
        ("White ♔c6 ♛c1 Black ♚a8 #2", "line 1: Black's man on c1 is listed as White's"),
        ("White Kc6 Qc1 (3) Black Ka8 #2", "line 1: the men number 2+1"),
        ("k7/8/2K5/8/8/8/8/2Q5 w #2\nBlack to move", "line 2: it already says that White is to move"),
        (
            "Kc6 Qc1 - Ka8 #2 3 solutions\nb) c1->d1 2 solutions",
            "line 2: its number of solutions is already 3",
        ),
        ("Anti-Kings\nKc6 Qc1 - Ka8 #2", "line 1: the fairy condition \"Anti-Kings\""),
        ("Kc6 Qc1 - Ka8 #2\nb) c1->c1", "line 2: twin b: the man on c1 stays as it is"),
        ("White Kc6 Qc1 Black Ka8 #2\nb) remove d4", "line 2: twin b: nothing stands on d4"),
        ("White Kc6 Qc1 Black Ka8 #2\nb) wRc1->b1", "line 2: twin b: the man on c1 is White's queen"),
        (
            "White Kc6 Qc1 Black Ka8 #2\nTwin rotate 90",
            "line 2: twin b: the twin \"rotate\" is not supported",
        ),
        ("White Kc6 Qc1 Black Ka8 #2\nOption Duplex", "line 2: the option \"Duplex\" is not supported"),
        (
            &format!("k7/8/2K5/8/8/8/8/2Q5 #2{}", "\nTwin #3".repeat(26)),
            "line 1: a problem may have 26 twins",
        ),
        (&" ".repeat(MAX_FILE_BYTES + 1), "line 1: a file of problems may have 1 MB"),
    ] {
        let last = all(text).pop().unwrap();
        assert!(last.starts_with(fault), "{last}");
    }
}

#[test]
fn problems_are_told_from_records() {
    for text in [
        FILE,
        "The Pusher 12/2027 [version]\nWhite Kc6 Qc1 Black Ka8",
        "k7/8/2K5/8/8/8/8/2S5",
        "k7/8/2K5/8/8/8/8/2Q5 w #2",
    ] {
        assert!(is_problem_text(text), "{text}");
    }
    for text in ["k7/8/2K5/8/8/8/8/2Q5 w", "1. e4/f6 Kf7/a3 2. Ke2/a6", "[Stipulation \"#2\"]\n*", ""] {
        assert!(!is_problem_text(text), "{text}");
    }
}

#[test]
fn damaged_text_gives_problems_or_printable_faults() {
    let mut rng = Rng::with_seed(1);
    let words: Vec<&str> = FILE.split_inclusive([' ', '\n']).collect();
    let letters: Vec<char> = FILE.chars().chain("\u{1b}é♞→½09".chars()).collect();
    let mut faults = 0;
    for _ in 0..2_000 {
        let mut damaged = words.clone();
        for _ in 0..rng.usize(..10) {
            damaged[rng.usize(..words.len())] = words[rng.usize(..words.len())];
        }
        let mut text: Vec<char> = damaged.concat().chars().collect();
        for _ in 0..rng.usize(..10) {
            let place = rng.usize(..text.len());
            text[place] = letters[rng.usize(..letters.len())];
        }
        let text: String = text.into_iter().collect();
        for error in read(&text, Defaults::default()).into_iter().filter_map(Result::err) {
            assert!(
                !error.cause.contains(char::is_control) && error.line <= text.lines().count(),
                "{error:?}"
            );
            faults += 1;
        }
    }
    assert!(faults > 4_000, "{faults}");
}
