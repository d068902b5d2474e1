//! The lab's commands through the real binary, at a tiny size.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use avalanche_records::Reader;
use avalanche_rules::{Position, Variant};
use avalanche_study::raw::book::Book;

struct Lab(tempfile::TempDir);

impl Lab {
    fn new() -> Lab {
        Lab(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Standard output, then standard error.
    fn run(&self, status: i32, line: &str) -> String {
        let assert =
            cargo_bin_cmd!("avalanche-lab").current_dir(&self.0).args(shlex::split(line).unwrap()).assert();
        let assert = assert.code(status);
        String::from_utf8_lossy(&[&assert.get_output().stdout[..], &assert.get_output().stderr].concat())
            .into()
    }
}

fn number_after(text: &str, label: &str) -> f64 {
    let rest = text.split_once(label).unwrap_or_else(|| panic!("no {label:?} in {text}")).1;
    rest.split([' ', ',', ';', '\n']).next().unwrap().parse().unwrap()
}

fn truncate(path: &Path) {
    let bytes = fs::read(path).unwrap();
    fs::write(path, &bytes[..bytes.len() - 7]).unwrap();
}

#[test]
fn a_network_is_made_from_nothing_and_plays() {
    let lab = Lab::new();
    lab.run(0, "material --out material.bin");
    lab.run(0, "selfplay --network material.bin --out games --seed 1 --shards 2 --games 3 --nodes 50");
    let log = lab.run(0, "train games --out new.bin --epochs 12 --lr 0.02 --jobs 2");
    assert!(number_after(&log, "epoch 12: value ") < number_after(&log, "epoch 1: value "), "{log}");
    let result = lab.run(0, "match default network=new.bin --tc 500nodes --games 6 --pgn games.pgn");
    assert!(number_after(&result, "score ") > 0.8 && result.contains("forfeited 0/0"), "{result}");
    let pgn = lab.read("games.pgn");
    assert_eq!(Reader::new(pgn.as_slice()).map(Result::unwrap).count(), 6);
    let fitted = lab.run(0, "chances games");
    assert!(fitted.contains("VALUE_OF_ONE = ") && fitted.contains("too few to trust"), "{fitted}");
}

#[test]
fn self_play_is_seeded_and_resumes_with_the_missing_shards() {
    let lab = Lab::new();
    lab.run(0, "selfplay --out whole --seed 7 --shards 3 --games 2 --nodes 50 --jobs 1");
    lab.run(0, "selfplay --out resumed --seed 7 --shards 1 --games 2 --nodes 50");
    let log = lab.run(0, "selfplay --out resumed --seed 7 --shards 3 --games 2 --nodes 50 --jobs 2");
    assert!(log.contains("3 shards, of which 1 were there already"), "{log}");
    for shard in ["7-00000.shard", "7-00001.shard", "7-00002.shard"] {
        assert_eq!(lab.read(&format!("whole/{shard}")), lab.read(&format!("resumed/{shard}")));
    }
    assert!(
        lab.run(1, "selfplay --out whole --seed 7 --games 2 --nodes 60").contains("holds other settings")
    );
    assert_ne!(lab.read("whole/7-00000.shard"), lab.read("whole/7-00001.shard"));
}

#[test]
fn training_resumes_only_from_a_checkpoint_of_the_same_run() {
    let lab = Lab::new();
    lab.run(0, "selfplay --out games --seed 1 --shards 1 --games 3 --nodes 50");
    lab.run(0, "train games --out new.bin --epochs 2");
    let network = lab.read("new.bin");
    fs::remove_file(lab.path("new.bin")).unwrap();
    assert!(!lab.run(0, "train games --out new.bin --epochs 2").contains("epoch 2:"));
    assert_eq!(lab.read("new.bin"), network);
    fs::write(lab.path("kept.bin"), &network).unwrap();
    assert!(lab.run(1, "train games --out kept.bin").contains("kept.bin exists already"));
    assert!(
        lab.run(1, "train games --out new.bin --epochs 3")
            .contains("new.bin.checkpoint is from other shards or settings")
    );
}

#[test]
fn a_damaged_shard_or_network_is_refused_by_name() {
    let lab = Lab::new();
    lab.run(0, "selfplay --out games --seed 1 --shards 1 --games 2 --nodes 50");
    let mut flipped = lab.read("games/1-00000.shard");
    flipped[100] ^= 1;
    fs::write(lab.path("flipped.shard"), flipped).unwrap();
    assert!(lab.run(1, "train flipped.shard --out new.bin").contains("flipped.shard is a damaged shard"));
    truncate(&lab.path("games/1-00000.shard"));
    assert!(lab.run(1, "train games --out new.bin").contains("1-00000.shard is a truncated shard"));

    lab.run(0, "material --out cut.bin");
    assert!(lab.run(1, "material --out cut.bin").contains("cut.bin exists already"));
    assert!(lab.run(1, "train cut.bin --out new.bin").contains("cut.bin is not a shard"));
    truncate(&lab.path("cut.bin"));
    assert!(lab.run(1, "match network=cut.bin default").contains("cannot use the network cut.bin: it has"));
    assert!(lab.run(1, "match depht=3 default").contains("the settings are network, constants"));
}

#[test]
fn an_sprt_ends_a_lopsided_match_early() {
    let result = Lab::new().run(0, "match default level=1 --tc 500nodes --sprt 0,100 --games 200 --jobs 1");
    assert!(result.contains("sequential test passed") && number_after(&result, "\n+") < 100.0, "{result}");
}

#[test]
fn a_game_that_a_pair_plays_twice_is_kept_once() {
    let lab = Lab::new();
    let kept_and_played = |name: &str, second_tc: &str| {
        let options = format!("--tc 200nodes --second-tc {second_tc} --shards {name} --pgn {name}.pgn");
        lab.run(0, &format!("match default default --games 6 --variant standard {options}"));
        let shard = fs::read_dir(lab.path(name)).unwrap().next().unwrap().unwrap().path();
        // Each game in a shard begins with its variant.
        let kept = String::from_utf8_lossy(&fs::read(shard).unwrap()).matches("standard;").count();
        (kept, Reader::new(lab.read(&format!("{name}.pgn")).as_slice()).count())
    };
    assert_eq!(kept_and_played("alike", "200nodes"), (3, 6));
    assert_eq!(kept_and_played("unlike", "600nodes"), (6, 6));
}

#[test]
fn tuning_moves_the_constants_and_resumes() {
    let lab = Lab::new();
    let first = lab.run(0, "tune --out tuned.txt --pairs 6 --tc 200nodes --lr 1 --jobs 1 --shards games");
    assert_ne!(first, lab.run(0, "tune --out untouched.txt --pairs 6 --tc 200nodes --lr 0"));
    assert_eq!(lab.run(0, "tune --out tuned.txt --pairs 6 --tc 200nodes --lr 1"), first);
    assert!(lab.run(1, "tune --out tuned.txt --pairs 6").contains("other settings"));
    let tested = lab.run(0, "match constants=tuned.txt default --games 2 --tc 200nodes");
    assert!(tested.contains(" score "), "{tested}");
    assert!(lab.run(0, "train games --out new.bin --epochs 1").contains("epoch 1"));
}

#[cfg(unix)]
#[test]
fn a_program_that_crashes_hangs_or_cheats_forfeits_each_game() {
    for (on_go, cause) in
        [("exit 1", "it quit"), (":", "it sent no bestmove"), ("echo bestmove a1a1", "its turn was illegal")]
    {
        let lab = Lab::new();
        let script = format!(
            "while read -r word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) {on_go};; esac; done"
        );
        fs::write(lab.path("engine.sh"), script).unwrap();
        let result = lab.run(
            0,
            "match default 'uci:sh engine.sh' --variant standard --tc 1ms --games 2 --timeout 2 --jobs 1",
        );
        assert!(
            result.contains("forfeited 0/2") && result.contains("+2 =0 -0") && result.contains(cause),
            "{result}"
        );
    }
}

#[test]
fn the_book_and_its_games_resume_to_the_same_file() {
    let lab = Lab::new();
    lab.run(0, "book grow --out whole --searches 26 --nodes 1 --jobs 1");
    lab.run(0, "book grow --out book --searches 3 --nodes 1");
    assert!(lab.run(1, "theory games --book book --out games").contains("not scored every first turn"));
    lab.run(0, "book grow --out book --searches 22 --nodes 1");
    lab.run(0, "book grow --out book --searches 26 --nodes 1");
    assert_eq!(lab.read("whole/standard.tree"), lab.read("book/standard.tree"));
    for changed in ["--nodes 2", "--nodes 1 --first e4/c6"] {
        assert!(lab.run(1, &format!("book grow --out book {changed}")).contains("holds other settings"));
    }
    assert!(lab.run(1, "book grow --out book --first e5/a6").contains("--first e5/a6"));
    let firsts = lab.run(0, "theory first-turns --book book --best 160");
    assert!(firsts.starts_with("| Rank of 160 |") && firsts.contains("| `e4/c6` |"), "{firsts}");

    let play = |status, more: &str| {
        let log = lab.run(status, &format!("theory games --variant standard --tc 30nodes {more}"));
        log.lines().filter(|line| status != 0 || line.starts_with('|')).collect::<String>()
    };
    let table = play(0, "--book book --out once --games 21 --jobs 1");
    assert!(table.contains("| `standard` | 30 nodes | 21 | "), "{table}");
    play(0, "--book book --out games --games 5");
    assert_eq!(play(0, "--book book --out games --games 21"), table);
    assert!(play(1, "--book book --out games --variant 960").contains("no start for 960"));
    assert!(play(1, "--book book --out games --games 1,2").contains("one for each pace"));
    assert!(play(1, "--book book --out games --variant standard").contains("one variant twice"));
    assert!(play(1, "--book nowhere --out games").contains("cannot read nowhere"));

    let written = lab.run(0, "book write --book book --out twice.bin once games");
    assert!(number_after(&written, "score, ") <= 40.0, "{written}");
    lab.run(0, "book write --book whole --out once.bin once");
    assert_eq!(lab.read("once.bin"), lab.read("twice.bin"));
    let values = |shards| lab.run(0, &format!("theory values {shards}"));
    assert!(values("games").contains("| Queen | too few games |"));
    assert_eq!(values("games ./games").lines().next(), values("games").lines().next());

    lab.run(
        0,
        "theory games --book book --out first --variant standard --tc 30nodes --games 1 --first h4/a6",
    );
    lab.run(0, "book write --book book --out first.bin first");
    let turns = Book::from_bytes(&lab.read("first.bin")).unwrap().turns(&Position::default());
    let played: Vec<_> =
        turns.iter().filter(|entry| entry.games() > 0).map(|entry| entry.turn.to_string()).collect();
    assert_eq!(played, ["h2h4,a7a6"]);

    lab.run(0, "book grow --out book --searches 27 --nodes 1");
    assert!(play(1, "--book book --out games").contains("holds other settings"));
}

#[test]
fn the_shortest_games_are_counted_as_by_judging_every_position() {
    let (mut lines, mut mates) = (0, 0);
    Position::start(Variant::BALANCED).for_each_turn(|_, first| {
        first.for_each_turn(|_, second| {
            second.for_each_turn(|_, third| {
                lines += 1;
                mates += u32::from(third.outcome().is_some());
            });
        });
    });
    let log = Lab::new().run(0, "theory shortest --variant balanced --turns 3");
    assert!(mates > 0 && log.contains(&format!("| White wins by checkmate | 3 | {mates} |")), "{log}");
    assert_eq!(number_after(&log.replace(',', ""), "tried "), f64::from(lines));
}

#[test]
fn puzzles_are_mined_from_games_and_a_false_one_is_caught() {
    let lab = Lab::new();
    lab.run(0, "selfplay --out games --seed 1 --shards 1 --games 40 --nodes 200");
    lab.run(0, "puzzles mine games --out puzzles.txt --effort 1");
    assert!(lab.run(1, "puzzles mine games --out puzzles.txt").contains("exists already"));
    assert!(lab.run(1, "puzzles mine games --out nowhere/new.txt").starts_with("error: cannot write"));
    assert!(number_after(&lab.run(0, "puzzles prove puzzles.txt"), "All ") >= 1.0);

    let text = String::from_utf8(lab.read("puzzles.txt")).unwrap();
    lab.run(0, "selfplay --out weak --seed 1 --shards 1 --games 500 --nodes 20 --multi-pv-every 0");
    lab.run(0, "puzzles tactics weak --out puzzles.txt --count 1");
    let more = String::from_utf8(lab.read("puzzles.txt")).unwrap();
    assert!(more.len() > text.len() && text.lines().all(|line| more.contains(line)));
    lab.run(0, "puzzles prove puzzles.txt");

    let mut fields: Vec<&str> = text.lines().next().unwrap().split(';').collect();
    fields[5] = "1";
    fs::write(lab.path("false.txt"), fields.join(";")).unwrap();
    assert!(lab.run(1, "puzzles prove false.txt").contains("it should read"));
    fs::write(lab.path("cut.txt"), fields[..4].join(";")).unwrap();
    assert!(lab.run(1, "puzzles prove cut.txt").contains("line 1 of cut.txt"));
}

#[test]
fn a_review_agrees_with_itself_and_the_measure_goes_on_from_any_game() {
    let lab = Lab::new();
    let said = lab.run(0, "reviews --games 3 --skip 2 --nodes 20 --times 1");
    assert!(said.contains("The same decisive turn in 1 of 1 games") && said.contains("game 3,"), "{said}");
}

#[test]
fn the_faults_of_weak_games_are_printed_and_those_with_a_reason_counted() {
    let said = Lab::new().run(0, "reasons --faults 12 --nodes 300");
    let explained = said.matches("\n  better: ").count() - said.matches("No reason").count();
    assert!(explained > 0 && said.contains(&format!("{explained} of 12 faults")), "{said}");
}

#[test]
fn fair_starts_are_found_resumably_and_played_from_afresh() {
    let lab = Lab::new();
    let find = |out: &str, count: u32| {
        lab.run(
            0,
            &format!("theory fair-starts --out {out} --count {count} --nodes 4000 --games 4 --tc 50nodes"),
        );
        String::from_utf8(lab.read(out)).unwrap()
    };
    let (short, whole) = (find("a.txt", 1), find("b.txt", 4));
    assert!(short.len() < whole.len() && find("a.txt", 4) == whole, "{short}");
    for line in whole.lines().skip(1) {
        let percent: f64 = line.rsplit(';').next().unwrap().parse().unwrap();
        assert!(line.starts_with("1. ") && (40.0..=60.0).contains(&percent), "{line}");
    }
    assert!(lab.run(0, "theory fair-games a.txt --games 6 --tc 50nodes").contains("| 50 nodes | 6 |"));
    fs::write(lab.path("bad.txt"), "# A note\n1. e5/a6").unwrap();
    assert!(lab.run(1, "theory fair-games bad.txt").contains("line 2 of bad.txt"));
}
