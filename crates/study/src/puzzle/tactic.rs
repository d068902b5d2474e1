//! The puzzles that no proof settles: a turn that wins material, or the one turn that saves the game. Search does.

use std::{collections::BTreeMap, ops::RangeInclusive};

use avalanche_engine::{Control, Engine, Limits, Score};
use avalanche_rules::{Game, Position, Role, Turn, raw::attacks};

use super::Theme;
use crate::{
    analyst::has_same_move,
    reason::{
        cause::{self, Cause},
        effect::{self, Effect},
        material,
    },
};

/// The nodes of each search that verifies a puzzle.
pub const NODES: u64 = 100_000;
/// A move that wins with more pushes than this is no puzzle of Avalanche chess.
const MOST_KEYS: usize = 5;
/// The numbers of turns to show of a save, counting its key, in the order of preference.
const SAVE_TURNS: [usize; 8] = [3, 4, 5, 6, 7, 8, 2, 1];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Material,
    Save,
}

/// How clearly the keys must stand out. Mining asks more than verifying does, so that a later engine agrees.
#[derive(Clone, Copy, Debug)]
pub enum Standard {
    Mining,
    Verifying,
}

impl Aim {
    pub const ALL: [Aim; 2] = [Aim::Material, Aim::Save];

    pub const fn theme(self) -> Theme {
        match self {
            Aim::Material => Theme::Material,
            Aim::Save => Theme::Save,
        }
    }

    /// Whether the points that the worst key and the best other turn expect fit the aim.
    pub fn fits(self, key: f64, other: f64, standard: Standard) -> bool {
        let (keys, most, gap): (RangeInclusive<f64>, _, _) = match (self, standard) {
            (Aim::Material, Standard::Mining) => (0.72..=0.999, 0.68, 0.2),
            (Aim::Material, Standard::Verifying) => (0.62..=1.0, 0.8, 0.1),
            (Aim::Save, Standard::Mining) => (0.36..=0.8, 0.2, 0.25),
            (Aim::Save, Standard::Verifying) => (0.28..=1.0, 0.33, 0.13),
        };
        keys.contains(&key) && other <= most && key - other >= gap
    }
}

/// A puzzle's aim, and a line for each turn that reaches it. All have one move, and the best comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tactic {
    pub aim: Aim,
    pub lines: Vec<Vec<Turn>>,
}

/// A best line, with the points that it expects and the turn that was best at each depth.
struct Searched {
    turns: Vec<Turn>,
    points: f64,
    by_depth: BTreeMap<u32, Turn>,
}

fn search(engine: &mut Engine, game: &Game, nodes: u64, keep: impl Fn(Turn) -> bool) -> Option<Searched> {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    limits.turns = game.position().legal_turns().into_iter().filter(|&turn| keep(turn)).collect();
    limits.turns.first()?;
    let mut by_depth = BTreeMap::new();
    let report = engine.search(game, &limits, &Control::new(), |report| {
        by_depth.extend(report.best().map(|turn| (report.depth, turn)));
    });
    let line = report.lines.into_iter().next()?;
    Some(Searched { points: Score::expected_points(line.score), turns: line.turns, by_depth })
}

impl Tactic {
    /// The puzzle with this aim in a game's last position, if searches of so many nodes find one, and the number
    /// of depths at which the engine missed every key.
    pub fn find(engine: &mut Engine, game: &Game, aim: Aim, nodes: u64) -> Option<(Tactic, u32)> {
        let best = search(engine, game, nodes, |_| true)
            .filter(|best| aim.fits(best.points, 0.0, Standard::Mining))?;
        let (key, mut worst) = (best.turns[0], best.points);
        let mut lines = vec![shown(game, aim, &best.turns)?];
        loop {
            let other = search(engine, game, nodes, |turn| lines.iter().all(|line| line[0] != turn))?;
            if aim.fits(worst, other.points, Standard::Mining) {
                let tactic = Tactic { aim, lines };
                let misses =
                    best.by_depth.into_values().filter(|&turn| tactic.line_of(turn).is_none()).count();
                return Some((tactic, misses as u32));
            }
            let is_key = has_same_move(other.turns[0], key) && aim.fits(other.points, 0.0, Standard::Mining);
            if !is_key || aim == Aim::Save || lines.len() == MOST_KEYS {
                return None;
            }
            worst = worst.min(other.points);
            // A lesser key may win in a way that takes too long to show.
            lines.push(shown(game, aim, &other.turns).unwrap_or_else(|| other.turns[..1].to_vec()));
        }
    }

    /// Whether a glance finds one move far better than the rest, as it would be in a puzzle with this aim.
    pub fn is_likely(engine: &mut Engine, game: &Game, aim: Aim, nodes: u64) -> bool {
        let best = search(engine, game, nodes, |_| true);
        best.filter(|best| aim.fits(best.points, 0.0, Standard::Verifying)).is_some_and(|best| {
            let key = best.turns[0];
            let is_other = |turn| if aim == Aim::Save { turn != key } else { !has_same_move(turn, key) };
            search(engine, game, nodes, is_other)
                .is_some_and(|other| aim.fits(best.points, other.points + 0.08, Standard::Verifying))
        })
    }

    /// The points that the worst key expects, and those of the best other turn, unless they fit the aim.
    pub fn doubt(&self, engine: &mut Engine, game: &Game) -> Option<[f64; 2]> {
        engine.clear();
        let mut points =
            |keep: &dyn Fn(Turn) -> bool| search(engine, game, NODES, keep).map_or(0.0, |best| best.points);
        let key = self.lines.iter().map(|line| points(&|turn| turn == line[0])).fold(1.0, f64::min);
        let other = points(&|turn| self.line_of(turn).is_none());
        (!self.aim.fits(key, other, Standard::Verifying)).then_some([key, other])
    }

    pub fn line_of(&self, key: Turn) -> Option<&[Turn]> {
        self.lines.iter().find(|line| line[0] == key).map(Vec::as_slice)
    }

    /// Whether it is a capture, or an answer to a check, that any safe push goes with.
    pub fn is_plain(&self, position: &Position) -> bool {
        let key = self.lines[0][0];
        (position.is_check() || key.mv().is_some_and(|mv| position.captured(mv).is_some()))
            && position.after_move(key).is_none_or(|moved| moved.safe_pushes().len() <= self.lines.len())
    }

    /// Its aim's own, and those that its best line shows.
    pub fn themes(&self, game: &Game) -> Vec<Theme> {
        let position = game.position();
        let key = self.lines[0][0];
        let attack = line_from(game, &self.lines[0]).and_then(|line| cause::double_attack(&line, 0));
        let pushes_guard = |key: Turn| {
            let guarded = key.push().map(|push| attacks::pawn(push.owner(), push.from()));
            guarded.zip(key.mv()).is_some_and(|(guarded, mv)| guarded.contains(mv.to()))
        };
        let all_keys = |fits: &dyn Fn(Turn) -> bool| self.lines.iter().all(|line| fits(line[0]));
        let shows = |theme: Theme| match theme {
            Theme::PushedPromotion => {
                all_keys(&|key| key.push().is_some_and(|push| push.reaches_last_rank()))
            }
            Theme::UnderPromotion => key.choice().is_some_and(|choice| choice.role != Role::Queen),
            Theme::Defender => all_keys(&pushes_guard),
            Theme::OnePush => {
                self.lines.len() == 1
                    && position.after_move(key).is_some_and(|moved| moved.safe_pushes().several())
            }
            Theme::Fork => self.aim == Aim::Material && matches!(attack, Some(Cause::Fork(..))),
            Theme::Discovery => self.aim == Aim::Material && matches!(attack, Some(Cause::ReplyUncovers(..))),
            _ => theme == self.aim.theme(),
        };
        Theme::ALL.into_iter().filter(|&theme| shows(theme)).collect()
    }
}

fn line_from(game: &Game, turns: &[Turn]) -> Option<Game> {
    let mut line = Game::new(*game.position());
    turns.iter().try_for_each(|&turn| line.play(turn)).ok()?;
    Some(line)
}

/// As much of a best line as shows its point. There is none for a plain recapture, or where no piece is won.
fn shown(game: &Game, aim: Aim, turns: &[Turn]) -> Option<Vec<Turn>> {
    let (last, key) = (game.turns().last()?.mv()?, turns[0].mv()?);
    if key.to() == last.to() && game.start().captured(last).is_some() {
        return None;
    }
    let (line, side) = (line_from(game, turns)?, game.position().side_to_move());
    if aim == Aim::Save {
        // A line that stopped inside an exchange would seem to lose.
        let is_over = |&length: &usize| length <= turns.len() && material::is_settled(&line, length);
        return Some(turns[..SAVE_TURNS.into_iter().find(is_over).unwrap_or(1)].to_vec());
    }
    let (length, _) = material::lasting_gain(&line, side)?;
    let wins_a_piece = matches!(
        effect::gain_after(&line, length, side)?,
        Effect::WinsMaterial { ply: ..=4, won, .. } if won[0] != Role::Pawn
    );
    (wins_a_piece && length <= 9).then(|| turns[..length].to_vec())
}
