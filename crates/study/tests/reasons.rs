//! The reasons of faults: planted ones word for word, and each claim of seeded weak games replayed on the board.

use std::{collections::HashSet, mem::discriminant};

use avalanche_engine::{Control, Engine, Level, Limits};
use avalanche_records::Record;
use avalanche_rules::{Color, Game, Move, Position, Reason, Role, Square, Turn};
use avalanche_study::{
    Budget, Mistake, Reviewer,
    raw::reason::{Cause, Claim, Effect, claim},
};

fn last_fault(text: &str) -> Mistake {
    let mut game = text.parse::<Record>().unwrap().game();
    let turn = *game.turns().last().unwrap();
    game.truncate(game.turns().len() - 1);
    let judged = Reviewer::new(&mut Engine::new(), Budget::nodes(5_000), &Control::new()).judge(&game, turn);
    judged.unwrap().mistake.expect(text)
}

#[test]
fn each_planted_fault_gets_its_sentence() {
    for (fen, turns, start) in [
        ("4k3/7p/8/3q4/5p2/8/4K3/3R4 w", "Rxd5/f3", "The push to f3 leaves White's own king in check"),
        ("4k3/8/8/3q4/5p2/8/4K3/R2R4 w", "Rxd5/f3", "White has no safe push: the one to f3 leaves"),
        ("4k3/7p/8/8/8/8/p7/2K1B1RN w", "Nf2/a1", "The push to a1 lets Black choose a piece that checks"),
        ("4P3/p5k1/8/8/8/8/r7/6K1 w", "B@e8/Bh5/a6", "This misses N@e8"),
        ("k7/8/1K6/8/8/8/8/2Q5 w", "Qc7", "This draws the game by stalemate"),
        (
            "3R1rk1/pp3ppp/8/8/q2P3R/8/P2Q1PPP/6K1 b",
            "Rxd8/d5",
            "The push to d5 frees the rook, which takes Black's queen on a4",
        ),
        (
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
            "e3/f6 Nh6/a3 Qg4/b6",
            "The queen is not safe on g4: Black's knight takes it",
        ),
        (
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
            "g4/e6",
            "The push to e6 frees the queen: after Qh4/f3#, White is mated",
        ),
        (
            "6k1/pp3ppp/3p4/4n3/8/7P/PP3PP1/4R1K1 w",
            "Rxe5/a6",
            "The pawn on d6 is not pushed away, and takes White's rook on e5",
        ),
        (
            "r5k1/pp3ppp/3p4/4n3/8/7P/PP3PP1/2B1R1K1 w",
            "Rxe5/a6",
            "The pawn on d6 is not pushed away, and takes White's rook on e5",
        ),
        (
            "rnbqkbnr/1ppppp1p/8/p5p1/8/P1N1P2P/1PPP1PP1/R1BQKBNR w KQkq",
            "Rb1/d6",
            "This misses Qh5/f6#, which mates",
        ),
    ] {
        let reason = last_fault(&format!("[FEN \"{fen}\"] {turns}")).reason.expect(turns);
        assert!(reason.text().starts_with(start), "{turns}: {}", reason.text());
    }
}

#[test]
fn a_piece_that_is_left_to_be_taken_comes_before_any_other_reason() {
    for (text, reason) in [
        (
            "Nf3/d6 Nf6/d3 d4/a6 Nc6/c3 e4/e6 g6/b3 Bd3/h6 Bg7/c4 Ng5/b6 hxg5/g3 Bxg5/a5",
            "The knight is not safe on g5",
        ),
        ("Nf3/a6 Nf6/a3 Nc3/h6 d5/h3 Ng5/b6 hxg5/b3 e4/e6 Bxa3/g3 Qh5/c6", "The bishop is not safe on a3"),
    ] {
        let game = text.parse::<Record>().unwrap().game();
        let review =
            Reviewer::new(&mut Engine::new(), Budget::default(), &Control::new()).review(&game, |_, _| {});
        let reasons: Vec<_> =
            review.unwrap().judgements.into_iter().filter_map(|turn| turn.mistake?.reason).collect();
        assert!(reasons.iter().any(|found| found.text().starts_with(reason)), "{reasons:?}");
    }
}

#[test]
fn the_arrows_show_the_capture_and_the_line_begins_with_it() {
    let text = "1. e3/f6 Nh6/a3 2. Qg4/b6";
    let (mistake, game) = (last_fault(text), text.parse::<Record>().unwrap().game());
    assert_eq!(claim(&mistake.reason.unwrap()).arrows(game.position()), [(Square::H6, Square::G4)]);
    assert!(mistake.refutation[0].to_string().starts_with("h6g4,"));
}

#[test]
fn every_claim_about_weak_games_holds_on_the_board() {
    let (mut engine, control) = (Engine::new(), Control::new());
    let (mut effects, mut causes) = (HashSet::new(), HashSet::new());
    let (mut faults, mut claims, mut seed) = (0, 0, 0);
    while claims < 300 {
        let mut game = Game::default();
        while game.outcome().is_none() {
            let mut limits = Limits::default();
            seed += 1;
            (limits.level, limits.seed) = (Level::new(2).unwrap(), seed);
            game.play(engine.search(&game, &limits, &control, |_| {}).best().unwrap()).unwrap();
        }
        let review =
            Reviewer::new(&mut engine, Budget::nodes(600), &control).review(&game, |_, _| {}).unwrap();
        for (position, judgement) in game.positions().iter().zip(&review.judgements) {
            let Some(mistake) = &judgement.mistake else { continue };
            faults += 1;
            let refuted = [&[judgement.turn], &mistake.refutation[..]].concat();
            assert!(refuted.iter().try_fold(*position, |position, &turn| position.play(turn)).is_ok());
            let Some(reason) = &mistake.reason else { continue };
            let claim = claim(reason);
            assert!(claim.line.start() == position && !reason.text().contains('.'), "{}", reason.text());
            assert!(claim.is_missed || refuted.starts_with(claim.line.turns()));
            assert!(claim.is_missed != (claim.line.turns()[0] == judgement.turn));
            let replay = Replay { claim, us: position.side_to_move() };
            assert!(replay.effect_holds() && replay.cause_holds(), "{}: {claim:?}", reason.text());
            effects.insert(discriminant(&claim.effect));
            causes.extend(claim.cause.as_ref().map(discriminant));
            claims += 1;
        }
    }
    assert!(effects.len() >= 10 && causes.len() >= 6, "{effects:?} {causes:?}");
    // So shallow a review sees less than the usual one, which `avalanche-lab reasons` measures.
    assert!(claims * 10 >= faults * 7, "{claims} of {faults}");
}

/// Judges a claim by the legal moves and the pieces on the board alone.
struct Replay<'a> {
    claim: &'a Claim,
    us: Color,
}

impl Replay<'_> {
    fn at(&self, ply: usize) -> &Position {
        &self.claim.line.positions()[ply]
    }

    fn turn(&self, ply: usize) -> Turn {
        self.claim.line.turns()[ply]
    }

    fn mv(&self, ply: usize) -> Move {
        self.turn(ply).mv().unwrap()
    }

    fn attacks(&self, ply: usize, from: Square, to: Square) -> bool {
        self.at(ply).board().attacks_from(from).contains(to)
    }

    fn effect_holds(&self) -> bool {
        let (line, side) = (&self.claim.line, if self.claim.is_missed { self.us } else { !self.us });
        let (start, end, last) = (line.start(), line.position(), line.turns().len() - 1);
        let all_lose =
            || end.side_to_move() != side && end.legal_turns().iter().all(|&turn| end.loses_at_once(turn));
        let has_move = || end.legal_turns().iter().any(|turn| turn.mv().is_some());
        let may_castle =
            |position: &Position| (position.castling_rooks() & position.board().by_color(self.us)).any();
        match &self.claim.effect {
            Effect::Mates => all_lose() && !has_move() && !end.is_self_check(),
            Effect::LeavesNoSafePush => all_lose() && has_move(),
            Effect::SelfCheck => {
                let chosen = Role::PROMOTIONS.into_iter().filter_map(|role| end.choose(role).ok());
                chosen
                    .chain([*end])
                    .any(|next| next.outcome().is_some_and(|over| over.reason() == Reason::SelfCheck))
            }
            Effect::ChoosesCheck => {
                self.turn(0).mv().is_none() && line.outcome().unwrap().result().winner() == Some(side)
            }
            Effect::Draws(reason) => line.outcome().is_some_and(|outcome| outcome.reason() == *reason),
            Effect::WinsMaterial { ply, won, given } => {
                let points = |role: Role| [1, 3, 3, 5, 9, 0][role.index()];
                let lead = |position: &Position| -> i32 {
                    position
                        .board()
                        .iter()
                        .map(|(_, piece)| points(piece.role) * if piece.color == side { 1 } else { -1 })
                        .sum()
                };
                let sum = |roles: &[Role]| roles.iter().copied().map(points).sum::<i32>();
                self.at(*ply).side_to_move() == side
                    && self.at(*ply).captured(self.mv(*ply)) == Some(won[0])
                    && lead(end) - lead(start) == sum(won) - sum(given)
            }
            Effect::Promotes { ply, square, is_forced } => {
                let (before, turn) = (self.at(*ply), self.turn(*ply));
                let siblings = before
                    .legal_turns()
                    .into_iter()
                    .filter(|other| (other.choice(), other.mv()) == (turn.choice(), turn.mv()));
                square.relative_rank(side) == 7
                    && self.at(ply + 1).board().by_color(side).contains(*square)
                    && (!is_forced || siblings.filter(|&other| !before.loses_at_once(other)).count() == 1)
            }
            Effect::Castles => self.mv(0).is_castling(),
            Effect::EndsCastling => may_castle(start) && !may_castle(end),
            Effect::GetsRunner(pawn) => {
                end.board().pieces(side, Role::Pawn).contains(*pawn) && pawn.relative_rank(side) >= 5
            }
            Effect::Chases => self.at(last).board().attackers(self.mv(last).from(), side).any(),
            Effect::Pins(pinned, behind) => {
                let on_line = |square| lies_on(self.mv(last).to(), *behind, square);
                self.attacks(last + 1, self.mv(last).to(), *pinned)
                    && on_line(*pinned)
                    && (end.board().by_color(!side) & !end.board().by_role(Role::Pawn)).contains(*behind)
                    && (end.board().occupied().into_iter()).filter(|&square| on_line(square)).count() == 2
            }
            Effect::UsesFreedLine => crosses(self.mv(last), self.turn(0).push().unwrap().from()),
            Effect::UsesUnblockedLine => crosses(self.mv(last), self.claim.advised.push().unwrap().to()),
            Effect::Checks => end.is_check() && end.side_to_move() != side,
            Effect::GetsRoom { other, whose, squares } => {
                let reach = |position: &Position| -> i32 {
                    let board = position.board();
                    let pieces = board.iter().filter(|(_, piece)| {
                        piece.color == *whose && !matches!(piece.role, Role::Pawn | Role::King)
                    });
                    pieces
                        .map(|(square, _)| {
                            (board.attacks_from(square) & !board.by_color(*whose)).len() as i32
                        })
                        .sum()
                };
                let advised = start.play(self.claim.advised).unwrap();
                advised.legal_turns().iter().any(|&reply| advised.play(reply).as_ref() == Ok(other))
                    && reach(end) - reach(other) == *squares as i32 * if *whose == side { 1 } else { -1 }
            }
            Effect::BaresKing(pawn) => {
                self.turn(last).push().unwrap().from() == *pawn
                    && self.attacks(last, end.board().king(!side), *pawn)
            }
            Effect::Takes => {
                self.at(last).side_to_move() == side && self.at(last).captured(self.mv(last)).is_some()
            }
            Effect::Develops => self.mv(0).from().relative_rank(side) == 0,
        }
    }

    fn cause_holds(&self) -> bool {
        let pushed = self.turn(0).push();
        let guard_is_pushed = self.claim.guard_pushed.is_none_or(|pawn| {
            self.attacks(1, pawn, self.mv(1).to()) && !self.at(2).board().occupied().contains(pawn)
        });
        let chosen = self.at(0).after_choice(self.turn(0).choice()).unwrap();
        guard_is_pushed
            && self.claim.cause.is_none_or(|cause| match cause {
                Cause::PushFrees => crosses(self.mv(1), pushed.unwrap().from()),
                Cause::PushedPawnMoves => self.mv(1).from() == pushed.unwrap().to(),
                Cause::PushAttacks(square) => self.attacks(1, pushed.unwrap().to(), square),
                Cause::PawnNotPushed => self.claim.advised.push().unwrap().from() == self.mv(1).from(),
                Cause::MovesIntoCapture => self.mv(1).to() == chosen.destination(self.mv(0)),
                Cause::MoveOpensLine => crosses(self.mv(1), self.mv(0).from()),
                Cause::MoveUnguards => {
                    chosen.board().attacks_from(self.mv(0).from()).contains(self.mv(1).to())
                        && self.at(1).board().attackers(self.mv(1).to(), self.us).is_empty()
                }
                Cause::ThreatIgnored => self.attacks(0, self.mv(1).from(), self.mv(1).to()),
                Cause::Fork(one, other) => {
                    [one, other].iter().all(|&square| self.attacks(2, self.mv(1).to(), square))
                        && self.mv(3).to() == other
                }
                Cause::ReplyUncovers(from, to) => {
                    self.attacks(2, from, to)
                        && !self.attacks(1, from, to)
                        && (self.mv(3).from(), self.mv(3).to()) == (from, to)
                }
            })
    }
}

/// Whether a move lands on a square, or passes over it in a straight line.
fn crosses(mv: Move, square: Square) -> bool {
    lies_on(mv.from(), mv.to(), square)
}

fn lies_on(from: Square, to: Square, square: Square) -> bool {
    let [from, to, square] =
        [from, to, square].map(|square| (i32::from(square.file()), i32::from(square.rank())));
    let (files, ranks) = (to.0 - from.0, to.1 - from.1);
    let steps =
        if files == 0 || ranks == 0 || files.abs() == ranks.abs() { files.abs().max(ranks.abs()) } else { 0 };
    to == square
        || (1..steps).any(|step| (from.0 + step * files.signum(), from.1 + step * ranks.signum()) == square)
}
