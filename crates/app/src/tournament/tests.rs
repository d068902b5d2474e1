use std::collections::BTreeSet;

use avalanche_rules::Color;
use fastrand::Rng;
use serde_json::{Value, json};

use super::*;
use crate::live::{Command, LiveGame, Member, NewTurn, ShownRating};

/// A tournament, with its games and its time.
struct Hall {
    tournament: Tournament,
    games: Vec<LiveGame>,
    now: u64,
}

fn member(id: u64) -> Member {
    let rating = ShownRating { value: 2000 - id as i32, provisional: false };
    Member { id, name: format!("P{id}"), is_bot: false, rating, rating_change: None, away_until: 0 }
}

fn open(mut request: Value) -> Tournament {
    request["name"] = "Cup".into();
    let regulations = serde_json::from_value::<NewTournament>(request).unwrap().regulations(0).unwrap();
    Tournament::new("cup".into(), (999, "Org".into()), regulations, 7, 0)
}

impl Hall {
    fn new(request: Value, players: u64) -> Hall {
        let mut hall = Hall { tournament: open(request), games: Vec::new(), now: 1_000_000 };
        (0..players).rev().for_each(|id| hall.tournament.join(member(id)).unwrap());
        hall.tournament.start().unwrap();
        hall.advance();
        hall
    }

    fn advance(&mut self) {
        for (id, command) in self.tournament.withdrawals() {
            self.apply(id.parse().unwrap(), command);
        }
        while self.tournament.due().is_some_and(|due| due <= self.now) {
            let mut ids = self.games.len()..;
            self.games.extend(
                self.tournament.advance((self.now, self.now), 3, || ids.next().unwrap().to_string()).unwrap(),
            );
        }
    }

    fn apply(&mut self, game: usize, command: Command) {
        let live = &mut self.games[game];
        live.apply(command, self.now).unwrap();
        let pairing =
            self.tournament.pairings.iter_mut().find(|pairing| pairing.game.as_ref() == Some(&live.id));
        pairing.unwrap().score = Score::of(live, self.now);
    }

    fn running(&self) -> Vec<usize> {
        (0..self.games.len()).filter(|&game| !self.games[game].is_over()).collect()
    }

    fn lose(&mut self, game: usize, seat: Color) {
        for ply in 0..2 {
            let live = &self.games[game];
            let turn = NewTurn { ply, turn: live.game.legal_turns()[0].to_string(), revision: None };
            self.apply(game, Command::Play { seat: live.side_to_move(), turn });
        }
        self.apply(game, Command::Resign { seat });
        self.advance();
    }
}

#[test]
fn every_tournament_comes_to_its_end_whoever_leaves_or_stays_away() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let (players, is_live, is_swiss) = (rng.u64(2..=9), rng.bool(), rng.bool());
        let clock = if is_live { json!({"initial": 600}) } else { json!({"days": 1}) };
        let mut request = json!({"cycles": rng.u32(1..=3), "pause": 30, "clock": clock});
        if is_swiss {
            (request["system"], request["rounds"]) = ("swiss".into(), rng.u64(1..players).into());
        }
        let mut hall = Hall::new(request, players);
        while hall.tournament.status != TournamentStatus::Over {
            let running = hall.running();
            let seated: BTreeSet<_> = running
                .iter()
                .flat_map(|&game| hall.games[game].members.iter().flatten().map(|member| member.id))
                .collect();
            assert!(!is_live || seated.len() == 2 * running.len(), "seed {seed}");
            match (rng.choice(&running), rng.u8(..30)) {
                (None, _) => hall.now = hall.tournament.due().unwrap(),
                (_, 0) => hall.tournament.withdraw(rng.u64(..players)).unwrap(),
                (_, 1..4) => {
                    hall.now += 100_000_000;
                    running.into_iter().for_each(|game| hall.apply(game, Command::CheckFlag));
                }
                (Some(&game), _) => hall.lose(game, Color::ALL[rng.usize(..2)]),
            }
            hall.advance();
        }
        let view = hall.tournament.view();
        assert!(view.upcoming.is_empty() && hall.running().is_empty());
        assert_eq!(view.round == view.last_round, view.remark.is_none(), "seed {seed}");
        let at_stake = view.games.iter().filter(|game| game.result != "0-0").count() as u32
            + view.byes.iter().map(|bye| bye.points).sum::<u32>();
        assert_eq!(view.standings.iter().map(|row| row.points).sum::<f64>(), f64::from(at_stake));
        let meetings: BTreeSet<_> =
            view.games.iter().map(|game| BTreeSet::from([&game.white, &game.black])).collect();
        assert_eq!(meetings.len() * view.regulations.cycles as usize, view.games.len(), "seed {seed}");
        assert_eq!(view.byes.iter().map(|bye| &bye.name).collect::<BTreeSet<_>>().len(), view.byes.len());
    }
}

#[test]
fn live_games_wait_for_the_pause_after_the_game_or_the_round_before() {
    let mut hall =
        Hall::new(json!({"system": "swiss", "rounds": 2, "pause": 30, "clock": {"initial": 600}}), 4);
    hall.lose(0, Color::Black);
    assert_eq!((hall.running(), hall.tournament.due()), (vec![1], Some(hall.now + 30_000)));
    hall.now += 30_000;
    hall.lose(1, Color::Black);
    hall.lose(2, Color::White);
    hall.now += 30_000;
    hall.advance();
    hall.lose(3, Color::White);
    // Whoever leaves during the pause is not paired.
    hall.tournament.withdraw(2).unwrap();
    hall.now += 29_999;
    hall.advance();
    assert_eq!(hall.tournament.view().round, 1);
    hall.now += 1;
    hall.advance();
    let view = hall.tournament.view();
    assert_eq!(
        (view.games[4].white.as_str(), view.games[4].black.as_str(), view.byes[0].name.as_str()),
        ("P3", "P0", "P1")
    );
}

#[test]
fn the_two_games_in_which_a_pair_swaps_colours_have_one_opening() {
    let starts = |request: Value, players| {
        Hall::new(request, players).games.iter().map(|live| live.game.start().fen()).collect::<Vec<_>>()
    };
    let fen = "4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 1";
    let set = starts(json!({"cycles": 6, "openings": ["1.e4/f6", fen]}), 2);
    assert!(set[0].contains("5p2/8/4P3") && set == [&set[0], &set[0], fen, fen, &set[0], &set[0]]);
    let fair = starts(json!({"fair": true, "rated": true}), 3);
    assert!(fair[..3] == fair[3..] && BTreeSet::from_iter(&fair).len() == 3);
    assert!(fair.iter().all(|fen| fen.ends_with(" 3")));
    let shuffled = starts(json!({"variant": "960"}), 3);
    assert!(shuffled[..3] == shuffled[3..] && BTreeSet::from_iter(&shuffled).len() == 3);
    let swiss = starts(json!({"system": "swiss", "rounds": 1, "cycles": 4, "variant": "960"}), 2);
    assert!(swiss[0] == swiss[1] && swiss[1] != swiss[2] && swiss[2] == swiss[3]);
}

#[test]
fn a_tournament_is_full_at_its_stated_size() {
    let live = json!({"initial": 60});
    for (request, most) in [
        (json!({}), 40),
        (json!({"cycles": 4}), 26),
        (json!({"cycles": 4, "clock": live}), 36),
        (json!({"system": "swiss", "rounds": 20}), 128),
        (json!({"system": "swiss", "rounds": 20, "cycles": 4}), 65),
    ] {
        let mut tournament = open(request);
        (0..most).for_each(|id| tournament.join(member(id)).unwrap());
        assert!(
            tournament.join(member(most)).unwrap_err().message.ends_with(&format!("at most {most} players"))
        );
    }
}
