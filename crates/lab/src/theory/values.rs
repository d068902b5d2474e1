//! What the pieces are worth: how much each one more, on a quiet board, tells of the game's result.

use std::{
    io::{Write, stdout},
    ops::RangeInclusive,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use avalanche_matches::progress::Progress;
use avalanche_rules::{Bitboard, Board, Color, Position, Role, Square, raw::RawPosition};
use indicatif::HumanCount;

use super::{
    markdown::print_table,
    regression::{Cluster, Fit},
};
use crate::shard::{self, ScoredGame};

#[derive(clap::Args)]
pub struct Options {
    /// Shards, or folders of them
    #[arg(required = true, value_name = "SHARDS")]
    data: Vec<PathBuf>,
}

/// The counts begin with these, go on with the kinds of pawn, and end with the turn.
const NON_PAWNS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
/// The scale. A pawn cannot be its unit here, because some are worth nothing.
const KNIGHT: f64 = 3.0;

/// By the non-pawn pieces on the board.
const PHASES: [(&str, RangeInclusive<usize>); 4] = [
    ("Whole game", 0..=30),
    ("10 or more non-pawn pieces", 10..=30),
    ("5 to 9", 5..=9),
    ("4 or fewer", 0..=4),
];

/// A way to sort pawns. Each has a table, from fits of its own.
struct Sorting {
    head: &'static str,
    kinds: &'static [&'static str],
    kind_of: fn(&Board, Color, Square) -> usize,
}

const SORTINGS: [Sorting; 4] = [
    Sorting { head: "Piece", kinds: &["Pawn"], kind_of: |_, _, _| 0 },
    Sorting {
        head: "Pawn",
        kinds: &[
            "Opposed, free",
            "Opposed, blocked",
            "Unopposed, blocked",
            "Unopposed, free, on rank 2 or 3",
            "Unopposed, free, on rank 4 or 5",
            "Unopposed, free, on rank 6",
            "Unopposed, free, on rank 7",
        ],
        kind_of: by_place,
    },
    Sorting {
        head: "Pawn",
        kinds: &[
            "Leader, with 0 to 2 harmless pushes left",
            "Leader, with 3 to 6",
            "Leader, with 7 or more",
            "Any other",
        ],
        kind_of: by_harmless_pushes,
    },
    Sorting {
        head: "Pawn",
        kinds: &[
            "Leader on rank 7",
            "The first spare pawn, with a leader on rank 7",
            "Leader on rank 6",
            "The first spare pawn, with a leader on rank 6",
            "A further spare pawn, with either",
            "A blocked pawn, with either",
            "Any other",
        ],
        kind_of: by_company,
    },
];

pub fn run(options: &Options) -> Result<()> {
    let mut games = Vec::new();
    shard::for_each_game(&options.data, |game| games.push(game))?;
    let positions = games.iter().flat_map(quiet_positions).count() as u64;
    ensure!(positions > 0, "the shards hold no quiet position");
    let [quiet, played] = [positions, games.len() as u64].map(HumanCount);
    writeln!(stdout(), "{quiet} quiet positions of {played} games\n")?;
    for (index, sorting) in SORTINGS.iter().enumerate() {
        let progress = Progress::new(0, PHASES.len() as u64, "fits");
        let fits = PHASES.map(|(name, non_pawns)| {
            progress.advance(1, name.into());
            sorting.fit(&games, &non_pawns)
        });
        drop(progress);
        let row = |name: &str, count: usize| -> Vec<String> {
            let figure = |fit: &Option<Fit>| match fit.as_ref().and_then(|fit| fit.scaled(count, 0, KNIGHT)) {
                Some(estimate) if count == 0 => format!("{:.2}", estimate.value),
                Some(estimate) => format!("{estimate:.2}"),
                None => "too few games".into(),
            };
            [name.into()].into_iter().chain(fits.iter().map(figure)).collect()
        };
        let mut rows: Vec<_> =
            sorting.kinds.iter().zip(NON_PAWNS.len()..).map(|(kind, at)| row(kind, at)).collect();
        if index == 0 {
            rows.extend(
                ["Knight", "Bishop", "Rook", "Queen"].iter().zip(0..).map(|(name, at)| row(name, at)),
            );
        }
        print_table(&[&[sorting.head][..], &PHASES.map(|(name, _)| name)].concat(), &rows)?;
    }
    Ok(())
}

/// Those with no check or choice, that neither follow nor lead to a capture or a promotion.
fn quiet_positions(game: &ScoredGame) -> impl Iterator<Item = Position> {
    let mut was_quiet = false;
    game.replay().filter_map(move |(position, turn, score)| {
        let is_quiet = turn.choice().is_none()
            && !position.is_check()
            && turn.mv().is_some_and(|mv| position.is_quiet(mv));
        // A random turn says nothing of whether there was something to capture.
        (std::mem::replace(&mut was_quiet, is_quiet) && is_quiet && score.is_some()).then_some(position)
    })
}

impl Sorting {
    fn fit(&self, games: &[ScoredGame], non_pawns: &RangeInclusive<usize>) -> Option<Fit> {
        let is_in_phase = |position: &Position| {
            non_pawns.contains(&NON_PAWNS.iter().map(|&role| position.board().by_role(role).len()).sum())
        };
        let cluster = |game: &ScoredGame| Cluster {
            counts: quiet_positions(game)
                .filter(is_in_phase)
                .flat_map(|position| self.counts(&position))
                .collect(),
            points: game.half_points(Color::White) as f64 / 2.0,
        };
        let clusters: Vec<Cluster> =
            games.iter().map(cluster).filter(|game| !game.counts.is_empty()).collect();
        Fit::of(&clusters, NON_PAWNS.len() + self.kinds.len() + 1)
    }

    /// White's less Black's.
    fn counts(&self, position: &Position) -> Vec<i8> {
        let (board, mut counts) = (position.board(), vec![0; NON_PAWNS.len() + self.kinds.len()]);
        for (square, piece) in board.iter().filter(|(_, piece)| piece.role != Role::King) {
            let non_pawn = NON_PAWNS.iter().position(|&role| role == piece.role);
            let index =
                non_pawn.unwrap_or_else(|| NON_PAWNS.len() + (self.kind_of)(board, piece.color, square));
            counts[index] += piece.color.pick(1, -1);
        }
        counts.push(position.side_to_move().pick(1, -1));
        counts
    }
}

fn squares_ahead(owner: Color, pawn: Square) -> impl Iterator<Item = Square> {
    std::iter::successors(pawn.ahead(owner), move |square| square.ahead(owner))
}

/// Whether an enemy pawn stands somewhere ahead on the file.
fn is_opposed(board: &Board, owner: Color, pawn: Square) -> bool {
    squares_ahead(owner, pawn).any(|square| board.pieces(!owner, Role::Pawn).contains(square))
}

fn is_blocked(board: &Board, owner: Color, pawn: Square) -> bool {
    !board.pushable_pawns(owner).contains(pawn)
}

/// How often `owner`'s pawns could be pushed, if nothing else moved, before one would have to promote.
fn harmless_pushes(board: &Board, owner: Color) -> usize {
    let (mut pawns, mut pushes) = (board.pieces(owner, Role::Pawn), 0);
    let obstacles = board.occupied() & !pawns | Bitboard::BACK_RANKS;
    loop {
        let landed = pawns.ahead(owner) & !(obstacles | pawns);
        if landed.is_empty() {
            return pushes;
        }
        pushes += landed.len();
        pawns = pawns & !landed.ahead(!owner) | landed;
    }
}

fn by_place(board: &Board, owner: Color, pawn: Square) -> usize {
    match (is_opposed(board, owner, pawn), is_blocked(board, owner, pawn), pawn.relative_rank(owner) + 1) {
        (true, false, _) => 0,
        (true, true, _) => 1,
        (false, true, _) => 2,
        (.., ..=3) => 3,
        (.., 4..=5) => 4,
        (.., 6) => 5,
        _ => 6,
    }
}

/// The furthest of a side's pawns that are unopposed and free.
fn leader(board: &Board, owner: Color) -> Option<Square> {
    let runners = board.pushable_pawns(owner).into_iter().filter(|&pawn| !is_opposed(board, owner, pawn));
    runners.max_by_key(|runner| runner.relative_rank(owner))
}

fn by_harmless_pushes(board: &Board, owner: Color, pawn: Square) -> usize {
    match (leader(board, owner) == Some(pawn)).then(|| harmless_pushes(board, owner)) {
        Some(0..=2) => 0,
        Some(3..=6) => 1,
        Some(_) => 2,
        None => 3,
    }
}

/// A spare pawn is one that the opponent can push in place of a leader that is near promotion. The weight of
/// the first is all that it does: what it is worth itself, less what it takes from the leader.
fn by_company(board: &Board, owner: Color, pawn: Square) -> usize {
    let Some(leader) = leader(board, owner).filter(|leader| leader.relative_rank(owner) >= 5) else {
        return 6;
    };
    let (leaders_kind, spares) =
        (if leader.relative_rank(owner) == 6 { 0 } else { 2 }, board.pushable_pawns(owner) ^ leader);
    match pawn {
        _ if pawn == leader => leaders_kind,
        _ if spares.first() == Some(pawn) => leaders_kind + 1,
        _ if spares.contains(pawn) => 4,
        _ => 5,
    }
}

#[test]
fn pawns_are_sorted_alike_for_both_colours() {
    for (fen, owner) in
        [("4k3/7p/1P6/8/3n4/3P4/6PP/4K3 w", Color::White), ("4k3/6pp/3p4/3N4/8/1p6/7P/4K3 b", Color::Black)]
    {
        let position = Position::from_fen(fen, Default::default()).unwrap();
        let board = position.board();
        // The b-pawn has one step short of promoting, the g-pawn five, and the h-pawn four.
        assert_eq!([owner, !owner].map(|owner| harmless_pushes(board, owner)), [10, 4]);
        let mut pawns = Vec::from_iter(board.pieces(owner, Role::Pawn));
        pawns.sort_by_key(|pawn| pawn.file());
        let kinds = |kind_of: fn(&Board, Color, Square) -> usize| -> Vec<usize> {
            pawns.iter().map(|&pawn| kind_of(board, owner, pawn)).collect()
        };
        assert_eq!(
            [by_place, by_harmless_pushes, by_company].map(kinds),
            [[5, 2, 3, 0], [2, 3, 3, 3], [2, 5, 3, 4]]
        );
        assert_eq!(SORTINGS[0].counts(&position), [-1, 0, 0, 0, 3, 1].map(|count| count * owner.pick(1, -1)));
    }
}
