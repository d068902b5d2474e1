//! Puts a claim into words.

use avalanche_rules::{Color, Reason, Role, Square, Turn};

use super::{cause::Cause, claim::Claim, effect::Effect};

pub(crate) fn sentence(claim: &Claim) -> Option<String> {
    let words = Words { claim, us: claim.line.start().side_to_move() };
    match &claim.effect {
        _ if claim.is_missed => words.missed(),
        Effect::SelfCheck => words.self_check(),
        Effect::Draws(reason) => words.draw(*reason),
        Effect::WinsMaterial { ply: 1, won, given } => words.capture(won, given),
        Effect::Promotes { ply: 0, square, .. } => {
            Some(format!("The push to {square} gives {} a new {}", !words.us, words.turn(1)?.choice()?.role))
        }
        Effect::EndsCastling => {
            Some(format!("After {}, {} can no longer castle", words.written_move(0)?, words.us))
        }
        Effect::GetsRunner(pawn) if claim.line.turns().len() == 1 => {
            Some(format!("The push to {pawn} brings that pawn close to promotion"))
        }
        Effect::UsesFreedLine | Effect::UsesUnblockedLine => words.open_line(),
        _ => words.later(),
    }
}

struct Words<'a> {
    claim: &'a Claim,
    /// Who made the fault.
    us: Color,
}

impl Words<'_> {
    fn turn(&self, ply: usize) -> Option<Turn> {
        self.claim.line.turns().get(ply).copied()
    }

    fn written(&self, ply: usize) -> Option<String> {
        self.claim.line.positions()[ply].write_turn(self.turn(ply)?).ok()
    }

    fn written_move(&self, ply: usize) -> Option<String> {
        let turn = self.turn(ply)?;
        self.claim.line.positions()[ply].after_choice(turn.choice()).ok()?.write_move(turn.mv()?).ok()
    }

    fn advised(&self) -> Option<String> {
        self.claim.line.start().write_turn(self.claim.advised).ok()
    }

    /// What stands on a square after `ply` turns, and the choice that follows them.
    fn role(&self, ply: usize, square: Square) -> Option<Role> {
        let position = self.claim.line.positions().get(ply)?;
        position
            .after_choice(self.turn(ply).and_then(Turn::choice))
            .unwrap_or(*position)
            .board()
            .role_at(square)
    }

    fn mover(&self, ply: usize) -> Option<Role> {
        self.role(ply, self.turn(ply)?.mv()?.from())
    }

    fn push(&self) -> Option<String> {
        Some(format!("The push to {}", self.turn(0)?.push()?.to()))
    }

    fn self_check(&self) -> Option<String> {
        let (us, line) = (self.us, &self.claim.line);
        let push = if line.start().after_move(self.turn(0)?)?.every_push_loses() {
            format!("{us} has no safe push: the one to {}", self.turn(0)?.push()?.to())
        } else {
            self.push()?
        };
        Some(match line.position().is_self_check() {
            true => format!("{push} leaves {us}'s own king in check"),
            false => format!("{push} lets {} choose a piece that checks {us}'s king", !us),
        })
    }

    fn draw(&self, reason: Reason) -> Option<String> {
        let draw = match reason {
            Reason::Stalemate => "stalemate",
            Reason::Repetition => "repetition",
            Reason::FiftyMoves => "the fifty-move rule",
            _ => "lack of material",
        };
        Some(match self.written(1) {
            Some(reply) => format!("After {reply}, the game is drawn by {draw}"),
            None => format!("This draws the game by {draw}"),
        })
    }

    /// The reply itself takes the piece.
    fn capture(&self, won: &[Role], given: &[Role]) -> Option<String> {
        let (us, reply, taker, victim) = (self.us, self.turn(1)?.mv()?, self.mover(1)?, won.first()?);
        let piece = match reply.is_en_passant() {
            true => format!("{us}'s pawn en passant"),
            false => format!("{us}'s {victim} on {}", reply.to()),
        };
        let mut text = match self.claim.cause {
            Some(Cause::PushFrees) => format!("{} frees the {taker}, which takes {piece}", self.push()?),
            Some(Cause::PushedPawnMoves) => format!("{} lets that {taker} take {piece}", self.push()?),
            Some(Cause::PawnNotPushed) => {
                format!("The pawn on {} is not pushed away, and takes {piece}", reply.from())
            }
            Some(Cause::MovesIntoCapture) => {
                format!("The {victim} is not safe on {}: {}'s {taker} takes it", reply.to(), !us)
            }
            Some(Cause::MoveOpensLine) => {
                format!(
                    "The {}'s move opens a line for {}'s {taker}, which takes {piece}",
                    self.mover(0)?,
                    !us
                )
            }
            Some(Cause::MoveUnguards) => {
                format!("The {} no longer guards {piece}, and {}'s {taker} takes it", self.mover(0)?, !us)
            }
            Some(Cause::ThreatIgnored) => {
                format!("{}'s {taker} was attacking {piece}, and now takes it", !us)
            }
            _ => format!("{}'s {taker} takes {piece}", !us),
        };
        text.extend(
            self.claim.guard_pushed.map(|pawn| format!(", while its guard on {pawn} is pushed away")),
        );
        if won.len() > 1 || !given.is_empty() {
            text += &format!("; in all {} wins {}", !us, balance(won, given));
        }
        Some(text)
    }

    fn open_line(&self) -> Option<String> {
        let ply = self.claim.line.turns().len() - 1;
        let (them, role, mv) = (!self.us, self.mover(ply)?, self.written_move(ply)?);
        let soon = if ply == 1 { "" } else { " later" };
        Some(match self.claim.effect {
            Effect::UsesFreedLine => format!("{} frees {them}'s {role} to play {mv}{soon}", self.push()?),
            _ => format!(
                "{them} gets to play {mv}{soon}, which a pawn pushed to {} would hinder",
                self.claim.advised.push()?.to()
            ),
        })
    }

    /// The reply leads to the harm.
    fn later(&self) -> Option<String> {
        let (us, them, reply) = (self.us, !self.us, self.written(1)?);
        let opening = match self.claim.cause {
            Some(Cause::PushFrees) => {
                format!("{} frees the {}: after {reply},", self.push()?, self.mover(1)?)
            }
            Some(Cause::PushedPawnMoves) => format!("{} helps that pawn on: after {reply},", self.push()?),
            Some(Cause::PushAttacks(square)) => {
                format!("{} attacks {us}'s own {}: after {reply},", self.push()?, self.role(1, square)?)
            }
            Some(Cause::MoveOpensLine) => {
                format!(
                    "The {}'s move opens a line for {them}'s {}: after {reply},",
                    self.mover(0)?,
                    self.mover(1)?
                )
            }
            Some(Cause::MoveUnguards) => {
                format!(
                    "The {} no longer guards {}: after {reply},",
                    self.mover(0)?,
                    self.turn(1)?.mv()?.to()
                )
            }
            Some(Cause::Fork(one, other)) => {
                let [first, second] = [self.role(2, one)?, self.role(2, other)?];
                let both = if first == second {
                    format!("two {first}s")
                } else {
                    format!("the {first} and the {second}")
                };
                format!("{reply} forks {both}, and")
            }
            Some(Cause::ReplyUncovers(from, to)) => {
                let [attacker, victim] = [self.role(2, from)?, self.role(2, to)?];
                format!("The push in {reply} uncovers the {attacker}'s attack on the {victim}, and")
            }
            _ => format!("After {reply},"),
        };
        // The opponent's turns are the odd plies.
        let moves = self.claim.line.turns().len() / 2;
        let harm = match &self.claim.effect {
            Effect::Mates if moves == 1 => format!("{us} is mated"),
            Effect::Mates => format!("{them} mates in {}", count(moves - 1, "more move")),
            Effect::LeavesNoSafePush if moves == 1 => format!("{us} has no safe push"),
            Effect::LeavesNoSafePush => format!("{us} has no safe push in {}", count(moves, "turn")),
            Effect::WinsMaterial { ply, won, given } => {
                format!("{them} wins {} by {}", balance(won, given), self.written_move(*ply)?)
            }
            Effect::Takes => return Some(format!("This allows the capture {reply}")),
            Effect::Checks if moves == 1 => return Some(format!("This allows the check {reply}")),
            Effect::Checks => format!("{them} gets to check with {}", self.written(2 * moves - 1)?),
            Effect::BaresKing(pawn) => format!("the pawn from {pawn} no longer shields {us}'s king"),
            Effect::GetsRoom { whose, squares, .. } => {
                let squares =
                    count(*squares as usize, if *whose == us { "fewer square" } else { "more square" });
                format!("{whose}'s pieces reach {squares} than in the line after {}", self.advised()?)
            }
            Effect::GetsRunner(pawn) => format!("{them} has a pawn on {pawn}, close to promotion"),
            Effect::Pins(pinned, behind) => {
                format!("{us}'s {} is pinned to the {}", self.role(2, *pinned)?, self.role(2, *behind)?)
            }
            Effect::Chases => format!("{us}'s {} is attacked, and has to move", self.mover(2)?),
            Effect::Promotes { square, is_forced: true, .. } => {
                format!("{us} comes to have no safe push but the one that promotes on {square}")
            }
            Effect::Promotes { square, .. } => format!("{them} gets to promote on {square}"),
            _ => return None,
        };
        Some(format!("{opening} {harm}"))
    }

    fn missed(&self) -> Option<String> {
        let (them, moves) = (!self.us, self.claim.line.turns().len().div_ceil(2));
        let gain = match &self.claim.effect {
            Effect::ChoosesCheck => format!("wins at once: the new piece checks {them}'s king"),
            Effect::Mates if moves == 1 => "mates".into(),
            Effect::Mates => format!("mates in {}", count(moves, "move")),
            Effect::LeavesNoSafePush if moves == 1 => format!("leaves {them} no safe push"),
            Effect::LeavesNoSafePush => format!("leaves {them} no safe push in {}", count(moves, "turn")),
            Effect::WinsMaterial { ply: 0, won, given } => format!("wins {}", balance(won, given)),
            Effect::WinsMaterial { ply, won, given } => {
                format!("goes on to win {} by {}", balance(won, given), self.written_move(*ply)?)
            }
            Effect::Takes => format!("takes a {}", self.claim.line.start().captured(self.turn(0)?.mv()?)?),
            Effect::Castles => "brings the king to safety".into(),
            Effect::Develops => format!("brings a {} into play", self.mover(0)?),
            Effect::BaresKing(pawn) => format!("pushes away the pawn on {pawn} that shields {them}'s king"),
            Effect::GetsRunner(pawn) => format!("gets a pawn to {pawn}, close to promotion"),
            Effect::Pins(pinned, behind) => {
                format!("pins {them}'s {} to the {}", self.role(1, *pinned)?, self.role(1, *behind)?)
            }
            Effect::Chases => format!("attacks {them}'s {} and makes it move", self.mover(1)?),
            Effect::Promotes { ply: 0, square, .. } => format!("promotes on {square}"),
            Effect::Promotes { square, .. } => format!("leads to a promotion on {square}"),
            _ => return None,
        };
        Some(format!("This misses {}, which {gain}", self.written(0)?))
    }
}

/// Such as `three turns`.
fn count(number: usize, noun: &str) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let word = words.get(number).map_or_else(|| number.to_string(), |&word| word.into());
    format!("{word} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as `a rook and two pawns for a knight`.
fn balance(won: &[Role], given: &[Role]) -> String {
    let list = |roles: &[Role]| {
        let groups = roles.chunk_by(|one, other| one == other).map(|group| match group {
            [role] => format!("a {role}"),
            _ => count(group.len(), group[0].name()),
        });
        let mut groups: Vec<String> = groups.collect();
        let last = groups.pop().unwrap_or_default();
        if groups.is_empty() { last } else { format!("{} and {last}", groups.join(", ")) }
    };
    if given.is_empty() { list(won) } else { format!("{} for {}", list(won), list(given)) }
}
