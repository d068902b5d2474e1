use std::{cmp::Reverse, collections::VecDeque, fmt, sync::Arc};

use avalanche_rules::{Bitboard, Choice, Position, Reason, Role, Turn, raw::RawPosition};

use crate::{
    Material, Tables, Unknown, Value,
    table::{Block, Table},
};

/// A position's value, and that of each of its turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    pub value: Value,
    /// The best first. Each value is for the side that plays the turn, and counts its move.
    pub turns: Vec<(Turn, Value)>,
}

impl Probe {
    /// The turns that keep both the result and the distance.
    pub fn best(&self) -> impl Iterator<Item = Turn> + '_ {
        self.turns.iter().filter(|(_, value)| *value == self.value).map(|&(turn, _)| turn)
    }
}

struct Open {
    table: Arc<Table>,
    blocks: Vec<Option<Block>>,
}

/// Reads tables for one thread, and keeps the blocks that it read last.
pub struct Prober {
    tables: Tables,
    /// By the material's key.
    open: Vec<Option<Box<Result<Open, Unknown>>>>,
    /// The keys and numbers of the blocks that are kept, the oldest first.
    kept: VecDeque<(usize, usize)>,
    kept_bytes: usize,
    most_bytes: usize,
}

impl Prober {
    /// It keeps up to 32 MB of blocks.
    pub fn new(tables: Tables) -> Prober {
        Prober::keeping(tables, 32 << 20)
    }

    pub(crate) fn keeping(tables: Tables, most_bytes: usize) -> Prober {
        let open = (0..Material::KEYS).map(|_| None).collect();
        Prober { tables, open, kept: VecDeque::new(), kept_bytes: 0, most_bytes }
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Everything about a position, whatever its halfmove clock and castling rights. A finished game needs no table.
    pub fn probe(&mut self, position: &Position) -> Result<Probe, Unknown> {
        let position = position.with_castling_rooks(Bitboard::EMPTY);
        if let Some(outcome) = position.outcome().filter(|outcome| outcome.reason() != Reason::FiftyMoves) {
            let value = outcome.result().winner().map_or(Value::Draw, |_| value_at_the_end(&position));
            return Ok(Probe { value, turns: Vec::new() });
        }
        let value = self.value(&position)?;
        let mut turns = Vec::new();
        self.for_each_turn(&position, |turn, value| turns.push((turn, value)))?;
        turns.sort_by_key(|&(_, value)| Reverse(value));
        Ok(Probe { value, turns })
    }

    /// The value of a position that has no castling rights.
    #[inline]
    pub fn value(&mut self, position: &Position) -> Result<Value, Unknown> {
        if position.is_self_check() { Ok(Value::Win(0)) } else { self.value_after_safe_push(position) }
    }

    /// The same, where the side that has moved is not in check.
    #[inline]
    pub(crate) fn value_after_safe_push(&mut self, position: &Position) -> Result<Value, Unknown> {
        if let Some(square) = position.pushed_to_last_rank() {
            Role::PROMOTIONS.into_iter().try_fold(Value::Loss(0), |best, role| {
                Ok(best.max(self.value(&position.choose_unchecked(Choice { square, role }))?))
            })
        } else if position.en_passant().is_some() {
            self.value_by_turns(position)
        } else {
            self.stored(position)
        }
    }

    /// A position's value as the rules and the values of its successors give it.
    pub(crate) fn value_by_turns(&mut self, position: &Position) -> Result<Value, Unknown> {
        let mut best = None;
        self.for_each_turn(position, |_, value| best = best.max(Some(value)))?;
        Ok(best.unwrap_or_else(|| value_at_the_end(position)))
    }

    fn for_each_turn(
        &mut self,
        position: &Position,
        mut visit: impl FnMut(Turn, Value),
    ) -> Result<(), Unknown> {
        let mut unknown = None;
        position.for_each_turn(|turn, next| match turn.mv().map(|_| self.value(next)) {
            Some(Ok(value)) => visit(turn, value.backed_up()),
            Some(Err(why)) => unknown = unknown.take().or(Some(why)),
            None => visit(turn, value_at_the_end(next)),
        });
        unknown.map_or(Ok(()), Err)
    }

    fn stored(&mut self, position: &Position) -> Result<Value, Unknown> {
        let Some((material, white)) = Material::seen_from(position.board(), position.side_to_move()) else {
            return Err(Unknown::TooManyMen);
        };
        if !material.needs_table() {
            return Ok(Value::Draw);
        }
        let open = self.open[material.key()].get_or_insert_with(|| {
            let table = self.tables.get(material);
            Box::new(
                table.map(|table| Open { blocks: (0..table.layout.blocks()).map(|_| None).collect(), table }),
            )
        });
        let open = open.as_mut().as_mut().map_err(|unknown| unknown.clone())?;
        let (number, place) = open.table.layout.locate(position, white);
        if let Some(block) = &open.blocks[number] {
            return Ok(block.value(place));
        }
        let block = open.blocks[number].insert(open.table.block(number)?);
        let value = block.value(place);
        self.kept_bytes += block.size();
        self.kept.push_back((material.key(), number));
        self.forget_oldest();
        Ok(value)
    }

    fn forget_oldest(&mut self) {
        while self.kept_bytes > self.most_bytes
            && let Some((key, number)) = self.kept.pop_front()
            && let Some(Ok(open)) = self.open[key].as_deref_mut()
        {
            self.kept_bytes -= open.blocks[number].take().map_or(0, |block| block.size());
        }
    }
}

/// The value of a position that has no turn.
#[inline]
pub(crate) fn value_at_the_end(position: &Position) -> Value {
    if position.is_self_check() {
        Value::Win(0)
    } else if position.is_check() {
        Value::Loss(0)
    } else {
        Value::Draw
    }
}

impl fmt::Debug for Prober {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Prober").field(&self.tables).finish()
    }
}
