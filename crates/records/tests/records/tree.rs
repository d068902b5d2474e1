//! Building, editing and writing a tree.

use avalanche_records::{NodeId, Record, Summary, TagError};
use avalanche_rules::{Game, GameResult, Position, Reason, TurnError, Variant};

use crate::movetext;

#[test]
fn a_game_is_written_with_the_required_tags_first() {
    let mut game = Game::new(Position::start(Variant::BALANCED));
    game.play_line("e4 e5/a3").unwrap();
    let mut record = Record::from(&game);
    record.tags_mut().set("TimeControl", "300+2").unwrap();
    record.tags_mut().set("white", "A \"B\"]\n[C\\").unwrap();
    record.set_result(Some(GameResult::BlackWins));
    assert_eq!(
        record.to_string(),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"A \\\"B\\\"] [C\\\\\"]\n[Black \"?\"]\n\
         [Result \"0-1\"]\n[Variant \"Balanced Avalanche\"]\n[TimeControl \"300+2\"]\n\n1. e4 e5/a3 0-1\n"
    );
    assert_eq!(record.game(), game);
    assert_eq!((Summary::from(&record).result, Summary::from(&game).result), ("0-1", "*"));
}

#[test]
fn a_tag_cannot_contradict_the_game_or_break_the_file() {
    let mut record = Record::new(Position::default());
    assert_eq!(record.tags_mut().set("fen", "x"), Err(TagError::Derived("FEN")));
    assert!(matches!(record.tags_mut().set("A \"b\"]", "x"), Err(TagError::BadName(_))));
}

#[test]
fn variations_are_found_promoted_and_removed() {
    let mut record: Record = "1. e4/f6 (1. d4/f6 d5/a3) (1. c4/f6) e5/a3".parse().unwrap();
    let [e4, d4, _] = record.children(NodeId::ROOT).collect::<Vec<_>>()[..] else { panic!("three turns") };
    assert_eq!(record.play(NodeId::ROOT, record[d4].turn().unwrap()), Ok(d4));
    record.promote(d4);
    assert_eq!(movetext(&record), "1. d4/f6 (1. e4/f6 e5/a3) (1. c4/f6) 1... d5/a3 *");
    record.remove(e4);
    assert_eq!(movetext(&record), "1. d4/f6 (1. c4/f6) 1... d5/a3 *");
    assert_eq!(record.nodes().count(), 4);
}

#[test]
fn repetition_counts_only_the_positions_of_its_own_line() {
    let shuffle = "1. Ra2 Kg8 2. Ra1 Kh8 3. Ra2 Kg8 4. Ra1 Kg7 (4... Kh8) *";
    let record: Record = format!("[FEN \"7k/8/8/8/8/8/8/R3K3 w\"] {shuffle}").parse().unwrap();
    let endings: Vec<Reason> = record.nodes().filter_map(|id| Some(record[id].outcome()?.reason())).collect();
    assert_eq!((endings, record.outcome()), (vec![Reason::Repetition], None));
}

#[test]
fn no_turn_can_follow_a_draw_by_rule() {
    for text in [
        "7k/8/8/8/8/8/8/R3K3 w\n1. Ra2 Kg8 2. Ra1 Kh8 3. Ra2 Kg8 4. Ra1 Kh8",
        "7k/8/8/8/8/8/8/R3K3 w - - 99\n1. Ra2",
        "7k/8/8/8/8/8/4r3/N3K3 w\n1. Kxe2",
    ] {
        let mut record: Record = text.parse().unwrap();
        let turn = record.game().position().legal_turns()[0];
        assert_eq!(record.result(), Some(GameResult::Draw));
        assert_eq!(record.play(record.end(), turn), Err(TurnError::GameOver));
    }
}

#[test]
fn a_deep_tree_needs_no_deep_stack() {
    let work = || {
        let mut record =
            Record::new(Position::from_fen("6nk/8/8/8/8/8/8/RN2K3 w", Variant::STANDARD).unwrap());
        let mut random = fastrand::Rng::with_seed(3);
        let mut node = NodeId::ROOT;
        for _ in 0..90 {
            let turns = record[node].position().legal_turns();
            let added: Vec<NodeId> =
                (0..50).map(|_| record.add(node, turns[random.usize(..turns.len())]).unwrap()).collect();
            node = added.into_iter().rfind(|&id| record[id].outcome().is_none()).unwrap();
        }
        assert_eq!(record.to_string().parse::<Record>().unwrap(), record.clone());
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}
