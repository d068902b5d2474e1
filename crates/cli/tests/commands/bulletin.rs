//! `bulletin`, and `show --png`.

use std::fs;

use resvg::tiny_skia::Pixmap;

use crate::{assert_says, run, run_with};

const EVENT: &str = "[Event \"Cup\"][White \"Ann\"][Black \"Bob\"] 1. Nf3/a6 {Quiet. [#]} Nf6/a3 1-0\n\n\
                     [Event \"Cup\"][White \"Bob\"][Black \"Ann\"] 1. e4/f6 Nh6/a3 1/2-1/2\n";

#[test]
fn a_bulletin_is_made_of_a_whole_file_or_not_at_all() {
    let html = run_with(&["bulletin", "-", "--pieces", "German"], EVENT).done();
    assert_says(&html, &["<title>Cup</title>", "Ann", "1½", "Bob", "1.Sf3/a6", "Quiet.", "<figure>"]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cup.html");
    let to_file =
        |pgn: String| run_with(&["bulletin", "-", "--title", "No. 1", "-o", path.to_str().unwrap()], pgn);
    to_file(format!("{EVENT}\n1. e4/f6 e5/a5 *")).assert_refused(1, "No bulletin is written");
    assert!(!path.exists());
    to_file(EVENT.into()).done();
    assert_says(&fs::read_to_string(&path).unwrap(), &["<title>No. 1</title>", "1.♘f3/a6"]);
    to_file(EVENT.into()).assert_refused(1, "exists already");
    run_with(&["bulletin", "-"], "1. e4/f6 *\n\n".repeat(5001)).assert_refused(1, "at most 5000 games");
    assert!(!run_with(&["bulletin", "-", "--no-crosstable"], EVENT).done().contains("<table"));
    run(&["bulletin", "-", "-o", "cup.PDF"]).assert_refused(1, "is HTML");
    run(&["bulletin", "-", "--pieces", "klingon"]).assert_refused(2, "figurines, english");
}

#[test]
fn a_png_has_the_pieces_where_they_stand_and_replaces_no_other_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.png");
    let show = |more: &[&str]| {
        run(&[&["show", "--fen", "4k3/8/8/8/8/8/8/R3K3 w", "--png", path.to_str().unwrap()], more].concat())
    };
    let corners = |more: &[&str]| {
        show(more).done();
        let picture = Pixmap::load_png(&path).unwrap();
        assert_eq!((picture.width(), picture.height()), (1056, 1056));
        [(108, 948), (948, 108)].map(|(x, y)| picture.pixel(x, y).unwrap().red())
    };
    assert_eq!([corners(&[]), corners(&["--flip"])], [[0xff, 0x86], [0x86, 0xff]]);
    fs::write(&path, "1. e4/f6").unwrap();
    show(&[]).assert_refused(1, "is left as it is");
}
