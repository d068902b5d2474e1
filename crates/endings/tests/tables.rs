//! Making, checking and probing tables.

use std::{fs, path::Path, sync::Mutex};

use avalanche_endings::{
    CheckError, Fault, Material, Prober, Tables, Unknown, Value,
    build::{BuildError, Plan, Room, Step},
    census, check, needed_by,
};
use avalanche_rules::{Color, Piece, Position, Role, Variant, raw};
use tempfile::TempDir;

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::STANDARD).unwrap()
}

fn build(folder: &Path, names: &[&str], threads: usize) -> Plan {
    let wanted: Vec<Material> = names.iter().map(|name| material(name)).collect();
    let plan = Plan::new(folder, &wanted, threads).unwrap();
    plan.run(drop).unwrap();
    plan
}

fn made(names: &[&str]) -> (TempDir, Tables) {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), names, 2);
    let tables = Tables::open(folder.path()).unwrap();
    (folder, tables)
}

fn longest(tables: &Tables, name: &str) -> u16 {
    census(tables, material(name), 2).unwrap().to_move(Color::White).longest.unwrap().0
}

fn random_position(men: &[Piece], rng: &mut fastrand::Rng) -> Position {
    loop {
        let placed: Vec<_> = men.iter().map(|&man| (raw::square(rng.u8(..64)), man)).collect();
        if let Ok(position) = raw::position_of(Variant::STANDARD, placed, Color::ALL[rng.usize(..2)])
            && position.board().occupied().len() == men.len()
        {
            return position;
        }
    }
}

/// Whether the side to move wins within so many moves, by trying every turn.
fn wins(position: &Position, moves: u16) -> bool {
    let mut found = position.is_self_check();
    position.for_each_turn(|turn, next| {
        found = found
            || if turn.mv().is_none() { next.is_self_check() } else { moves > 0 && loses(next, moves - 1) };
    });
    found
}

fn loses(position: &Position, moves: u16) -> bool {
    let mut all = !position.is_self_check() && (position.is_check() || !position.legal_turns().is_empty());
    position.for_each_turn(|turn, next| {
        all = all
            && if turn.mv().is_none() { next.is_check() && !next.is_self_check() } else { wins(next, moves) };
    });
    all
}

#[test]
fn the_three_man_tables_pass_their_check_and_have_the_longest_wins_of_chess() {
    let (_folder, tables) = made(&["KPvK"]);
    assert_eq!(tables.materials().collect::<Vec<_>>(), Material::up_to(3));
    let positions = Material::up_to(3).into_iter().map(|material| check(&tables, material, 2).unwrap());
    assert_eq!(positions.collect::<Vec<_>>(), [47_136, 51_044, 165_676]);
    assert_eq!(["KQvK", "KRvK", "KPvK"].map(|name| longest(&tables, name)), [10, 16, 15]);
    let pawn = *census(&tables, material("KPvK"), 1).unwrap().to_move(Color::White);
    assert_eq!((pawn.positions(), 100 * pawn.won / pawn.positions()), (163_328, 89));
}

#[test]
fn four_men_without_pawns_are_as_in_chess() {
    let (_folder, tables) = made(&["KRvKB", "KBBvK"]);
    assert_eq!(["KRvKB", "KBBvK"].map(|name| longest(&tables, name)), [29, 19]);
}

#[test]
fn short_wins_agree_with_trying_every_turn() {
    let (_folder, tables) = made(&["KPvK"]);
    let (mut prober, mut rng, mut short) = (Prober::new(tables), fastrand::Rng::with_seed(1977), 0);
    for round in 0..20_000 {
        let man = Piece {
            color: Color::ALL[rng.usize(..2)],
            role: [Role::Pawn, Role::Pawn, Role::Queen][rng.usize(..3)],
        };
        let [white, black] = Color::ALL.map(|color| Piece { color, role: Role::King });
        let position = random_position(&[white, black, man], &mut rng);
        let probe = prober.probe(&position).unwrap();
        let is_short = matches!(probe.value, Value::Win(1) | Value::Loss(0 | 1));
        if !is_short && round % 20 > 0 {
            continue;
        }
        for moves in 0..=1 {
            assert_eq!(probe.value >= Value::Win(moves), wins(&position, moves), "{position}");
            assert_eq!(probe.value <= Value::Loss(moves), loses(&position, moves), "{position}");
        }
        short += usize::from(is_short);
        assert!(probe.turns.first().is_none_or(|best| best.1 == probe.value), "{position}");

        let mut needed = prober.tables().clone();
        needed.retain(|material| needed_by(&position).contains(&material));
        assert_eq!(Prober::new(needed).probe(&position), Ok(probe), "{position}");
    }
    assert!(short > 50, "{short}");
}

#[test]
fn choices_self_checks_and_finished_games_have_their_values() {
    let (_folder, tables) = made(&["KPvK"]);
    let (mut prober, mut bare) = (Prober::new(tables), Prober::new(Tables::default()));
    let mut best = |fen: &str| {
        let probe = prober.probe(&position(fen)).unwrap();
        let mut turns: Vec<String> = probe.best().map(|turn| turn.to_string()).collect();
        turns.sort();
        (probe.value, turns.join(" "))
    };
    assert_eq!(best("k6P/8/8/8/8/8/8/K7 w"), (Value::Win(0), "Q@h8 R@h8".into()));
    assert_eq!(best("k7/7P/1K6/8/8/8/8/8 b"), (Value::Loss(0), "a8b8,h7h8".into()));
    assert_eq!(best("k7/8/1K6/8/8/8/8/7R w - - 140 90"), (Value::Win(1), "h1h8".into()));
    assert_eq!(best("8/8/8/8/8/8/8/k3K2R w K"), best("8/8/8/8/8/8/8/k3K2R w"));
    for (fen, value) in [
        ("k6R/8/1K6/8/8/8/8/8 b", Value::Loss(0)),
        ("k6R/8/1K6/8/8/8/8/8 w", Value::Win(0)),
        ("k7/2Q5/1K6/8/8/8/8/8 b", Value::Draw),
        ("k7/8/1K6/8/8/8/8/8 b", Value::Draw),
        ("k7/8/1K6/8/8/8/8/7N w", Value::Draw),
        ("rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w", Value::Loss(0)),
    ] {
        assert_eq!(
            bare.probe(&position(fen)).map(|probe| (probe.value, probe.turns.len())),
            Ok((value, 0)),
            "{fen}"
        );
    }
    assert_eq!(bare.probe(&position("k7/8/8/8/8/8/r7/7K w")), Err(Unknown::Missing(material("KRvK"))));
    assert_eq!(bare.probe(&Position::default()), Err(Unknown::TooManyMen));
}

#[test]
fn a_file_that_is_changed_in_any_way_is_refused_by_name() {
    let (folder, tables) = made(&["KRvK", "KQvK"]);
    let (path, rook) = (folder.path().join("KRvK.dtm"), position("k7/8/8/8/8/8/1R6/7K w"));
    let sound = fs::read(&path).unwrap();
    let fault = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let Err(Unknown::Refused(refusal)) = Prober::new(Tables::open(folder.path()).unwrap()).probe(&rook)
        else {
            panic!("a table of {} bytes gave a value", bytes.len())
        };
        assert!(refusal.to_string().contains("KRvK.dtm"), "{refusal}");
        assert_eq!(Tables::default().add(material("KRvK"), bytes).unwrap_err().fault, refusal.fault);
        refusal.fault
    };
    let changed = |place: usize, bits: u8| {
        let mut bytes = sound.clone();
        bytes[place] ^= bits;
        bytes
    };
    let mut opened_before = Prober::new(tables.clone());
    assert_eq!(tables.refusal(material("KRvK")), None);

    assert_eq!(fault(&changed(8, 3)), Fault::Version { found: 2, read: 1 });
    assert_eq!(fault(&changed(sound.len() / 2, 1)), Fault::Damaged);
    assert_eq!(fault(&[&sound[..], b"\n"].concat()), Fault::Damaged);
    assert_eq!(fault(&fs::read(folder.path().join("KQvK.dtm")).unwrap()), Fault::Misnamed);
    assert_eq!(fault(b"<!doctype html>"), Fault::Foreign);
    let mut rng = fastrand::Rng::with_seed(5);
    for place in
        (0..50).chain(sound.len() - 6..sound.len()).chain([(); 50].map(|()| rng.usize(..sound.len())))
    {
        assert_eq!(fault(&sound[..place]), Fault::Truncated);
        fault(&changed(place, 1 << (place % 8)));
    }
    fault(&vec![7; sound.len()]);
    assert!(matches!(opened_before.probe(&rook), Err(Unknown::Refused(_))));
    assert_eq!(tables.refused_so_far().count(), 1);
}

#[test]
fn the_check_finds_a_sound_file_with_wrong_values() {
    let (folder, mut tables) = made(&["KQvK"]);
    let mut bytes = fs::read(folder.path().join("KQvK.dtm")).unwrap();
    bytes[13] = b'R';
    let end = bytes.len() - 4;
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    tables.add(material("KRvK"), &bytes).unwrap();
    assert!(matches!(check(&tables, material("KRvK"), 2), Err(CheckError::Wrong { .. })));
}

#[test]
fn a_build_keeps_sound_tables_and_is_the_same_on_any_number_of_threads() {
    let (folder, tables) = made(&["KPvK"]);
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let (pawn, rook) = (read("KPvK.dtm"), read("KRvK.dtm"));
    assert!(tables.reopen(folder.path()).unwrap() == tables);
    for threads in [1, 7] {
        fs::remove_file(folder.path().join("KPvK.dtm")).unwrap();
        fs::write(folder.path().join("KRvK.dtm"), &rook[..99]).unwrap();
        assert!(tables.reopen(folder.path()).unwrap().refusal(material("KRvK")).is_some());

        let plan = Plan::new(folder.path(), &[material("KPvK")], threads).unwrap();
        assert_eq!((&plan.kept[..], plan.refused.len()), (&[material("KQvK")][..], 1));
        let work = Mutex::new(0);
        plan.run(|step| {
            if let Step::Advanced(more) = step {
                *work.lock().unwrap() += more;
                assert!(Tables::open(folder.path()).unwrap().refusal(material("KPvK")).is_none());
            }
        })
        .unwrap();
        assert_eq!(*work.lock().unwrap(), plan.work());
        assert!(read("KPvK.dtm") == pawn && read("KRvK.dtm") == rook);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
    assert_eq!(build(folder.path(), &["KPvK"], 1).to_make, []);
}

#[test]
fn a_build_that_will_not_fit_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let plan = Plan::new(folder.path(), &[material("KQvKR")], 1).unwrap();
    let short = |memory, disk| plan.fits(Room { memory, disk }).err();
    assert!(short(1 << 30, 1 << 30).is_none());
    let memory = short(5_000_000, 1 << 30).unwrap().to_string();
    assert!(memory.contains("making KQvKR needs about") && memory.ends_with("5 MB are free"), "{memory}");
    assert!(matches!(short(1 << 30, 1_000_000), Some(BuildError::Disk { .. })));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn materials_are_read_as_people_write_them() {
    for text in ["KRPvKR", "krpkr", "KRvKPR", " KPRVKR "] {
        assert_eq!(material(text).to_string(), "KRPvKR");
    }
    for (text, cause) in
        [("KRPPvKR", "6 men"), ("KRvR", "king"), ("", "king"), ("KvKvK", "king"), ("KSvK", "'S'")]
    {
        assert!(text.parse::<Material>().unwrap_err().to_string().contains(cause), "{text}");
    }
    assert_eq!([3, 4, 5].map(|men| Material::up_to(men).len()), [3, 33, 143]);
    for material in Material::up_to(5) {
        assert_eq!(material.to_string().parse(), Ok(material));
        assert_eq!(Material::with_needs(&[material]).last(), Some(&material));
    }
    assert_eq!(Material::with_needs(&[material("KRPvKR")]).len(), 18);
}

#[test]
fn a_table_of_version_1_opens_whole() {
    let tables = Tables::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data")).unwrap();
    check(&tables, material("KRvK"), 1).unwrap();
    assert_eq!(longest(&tables, "KRvK"), 16);
}
