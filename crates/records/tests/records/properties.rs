//! What holds for any tree, and for any text.

use avalanche_records::{Nag, NodeId, Record};
use avalanche_rules::{GameResult, Position, Variant};
use fastrand::Rng;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::read_all;

/// Pieces of text that mean something to the reader.
#[rustfmt::skip]
const FRAGMENTS: [&str; 44] = [
    " ", " ", " ", "\n", "\n\n", "{", "}", "(", ")", "[", "]", ";", "%", "\"", "\\", "/", ",", "$1", "!?", "*", "1-0",
    "½", "1.", "2...", "e4/f6", "e5/a3", "Nf3", "Sf3", "a6", "Q@e1", "=Q", "O-O", "push", "resigns", "Zoë", "\u{2003}",
    "\u{1b}", "[Event \"x\"]", "[%clk 0:01:00]", "[Variant \"Balanced Avalanche\"]", "1.w e2.e4 wpe4/wpe2",
    "7k/8/8/8/8/7P/K3p3/6N1 w", "a-long-word-that-fills-a-good-part-of-a-line", "\u{200b}",
];

fn random_text(random: &mut Rng, fragments: usize) -> String {
    (0..random.usize(..fragments)).map(|_| FRAGMENTS[random.usize(..FRAGMENTS.len())]).collect()
}

fn random_start(random: &mut Rng) -> Position {
    let variant = Variant::all().nth(random.usize(..12)).unwrap();
    // Pawns near their last ranks make choices common.
    let late = Position::from_fen("7k/PP2P3/2P5/8/8/5p2/pp2p3/7K b - - 0 40", variant).unwrap();
    let shuffled = Position::shuffled(variant, random.u16(..960), random.u16(..960));
    if random.bool() { late } else { shuffled.unwrap_or(Position::start(variant)) }
}

fn random_tree(random: &mut Rng) -> Record {
    let mut record = Record::new(random_start(random));
    let mut nodes = vec![NodeId::ROOT];
    for _ in 0..random.usize(..120) {
        let parent = nodes[if random.u8(..5) == 0 { random.usize(..nodes.len()) } else { nodes.len() - 1 }];
        let turns = record[parent].position().legal_turns();
        if record[parent].outcome().is_none() {
            let id = record.add(parent, turns[random.usize(..turns.len())]).unwrap();
            if record[parent].continuation() != Some(id) {
                record[id].set_introduction(&random_text(random, 3));
            }
            nodes.push(id);
        }
    }
    for id in nodes {
        if random.u8(..4) == 0 {
            record[id].set_comment(&random_text(random, 30));
        }
        while random.u8(..6) == 0 {
            record[id].add_nag(Nag(if random.bool() { random.u8(..8) } else { random.u8(..) }));
        }
    }
    for name in ["White", "Annotator"] {
        record.tags_mut().set(name, &random_text(random, 8)).unwrap();
    }
    record.set_result([None, Some(GameResult::Draw), Some(GameResult::WhiteWins)][random.usize(..3)]);
    record
}

/// Short games with anything but braces around their turns, and how many turns they have.
fn games_among_clutter(random: &mut Rng) -> (String, usize) {
    #[rustfmt::skip]
    const CLUTTER: [&str; 24] = [
        " ", "\n", "\n\n", ";", " ; ", "\n%", ":", ",", "\"", "(", ")", "(see ", "[", "]", "<p>", "<x>", "→", "_ ", "#",
        " Game 2:", " Ann - Bob ", " resigns ", " 1-0 ", "\n[Event \"x\"]\n",
    ];
    let (mut text, mut turns) = (String::new(), 0);
    for _ in 0..random.usize(1..4) {
        for turn in
            &["1. e4/f6", "Nh6/a3", "2.d4,a6", "e6 (h3)", "3. Bxh6/b6", "gxh6/b3"][..random.usize(1..=6)]
        {
            while random.u8(..4) == 0 {
                text += CLUTTER[random.usize(..CLUTTER.len())];
            }
            text = text + turn + " ";
            turns += 1;
        }
        text += ["\n", "*\n", "1-0\n\n"][random.usize(..3)];
    }
    (text, turns)
}

fn assert_stable(text: &str) {
    let records: Vec<Record> = read_all(text).into_iter().flatten().map(|reading| reading.record).collect();
    let once: Vec<String> = records.iter().map(Record::to_string).collect();
    if !once.is_empty() {
        let again: Vec<Record> =
            read_all(once.join("\n")).into_iter().map(|game| game.unwrap().record).collect();
        assert_eq!(again, records, "{text:?}");
        assert_eq!(again.iter().map(Record::to_string).collect::<Vec<_>>(), once);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn a_random_tree_with_comments_reads_back_without_a_warning(seed: u64) {
        let record = random_tree(&mut Rng::with_seed(seed));
        let games = read_all(record.to_string());
        prop_assert!(
            matches!(&games[..], [Ok(reading)] if reading.record == record && reading.warnings.is_empty()),
            "{record}\n{:?}",
            crate::outline(&record.to_string())
        );
    }

    #[test]
    fn no_turn_is_set_aside_in_silence(seed: u64) {
        let mut random = Rng::with_seed(seed);
        for _ in 0..20 {
            let (text, turns) = games_among_clutter(&mut random);
            // A refusal is not silent either.
            let Ok(games) = read_all(&text).into_iter().collect::<Result<Vec<_>, _>>() else { continue };
            let read: usize = games.iter().map(|game| game.record.nodes().count() - 1).sum();
            prop_assert!(read >= turns || games.iter().any(|game| !game.warnings.is_empty()), "{text:?}");
        }
    }

    #[test]
    fn converting_any_text_twice_equals_converting_it_once(seed: u64) {
        let mut random = Rng::with_seed(seed);
        (0..20).for_each(|_| assert_stable(&random_text(&mut random, 25)));
        let mut damaged = random_tree(&mut random).to_string();
        let place = damaged.floor_char_boundary(random.usize(..damaged.len()));
        damaged.insert_str(place, &random_text(&mut random, 4));
        assert_stable(&damaged);
    }
}
