//! Retrograde analysis of one slice.
//!
//! Each position first learns what its captures, pawn moves and pushes lead to, which is solved already. Then
//! pass after pass takes the positions of one distance, and tells those that lead to them.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use avalanche_rules::{
    Bitboard, Position, Role,
    raw::{self, RawAfterMove, RawPosition, attacks},
};

use super::{cell::Cell, error::BuildError};
use crate::{
    Prober, Unknown, Value,
    layout::{BLOCK_CELLS, Layout, Slice, cornered, kings_on_diagonal, transposed},
    probe::value_at_the_end,
    table::{Block, Table},
    threads::share_out,
};

/// Solves a slice, and gives the table its blocks. `advance` hears of each cell twice.
pub fn solve(
    table: &Table,
    number: usize,
    probers: &mut [Prober],
    advance: &(impl Fn(usize) -> Result<(), BuildError> + Sync),
) -> Result<(), BuildError> {
    let layout = &table.layout;
    let blocks = 0..layout.slice_blocks();
    let zeroes = |count: usize| (0..count).map(|_| AtomicU16::new(0)).collect();
    let work = Work {
        layout,
        slice: &layout.slices[number],
        cells: zeroes(layout.slice_cells()),
        furthest: zeroes(blocks.len()),
    };
    share_out(probers, blocks.clone(), |prober, block| {
        work.begin(block, prober).and_then(|()| advance(layout.block_cells(block).len()))
    })?;
    for code in (1..).take_while(|&code| work.furthest.iter().any(|furthest| furthest.load(Relaxed) >= code))
    {
        if code == Cell::MAX_CODE {
            return Err(BuildError::TooLong(layout.material));
        }
        share_out(probers, blocks.clone(), |_, block| {
            work.pass(block, code);
            advance(0)
        })?;
    }
    share_out(probers, blocks.clone(), |_, block| {
        table.packed()[number * blocks.len() + block].get_or_init(|| Block::compress(&work.codes(block)));
        advance(layout.block_cells(block).len())
    })
}

struct Work<'a> {
    layout: &'a Layout,
    slice: &'a Slice,
    cells: Vec<AtomicU16>,
    /// The greatest code decided in each block. Later passes skip it.
    furthest: Vec<AtomicU16>,
}

impl Work<'_> {
    fn begin(&self, block: usize, prober: &mut Prober) -> Result<(), BuildError> {
        let mut furthest = 0;
        for index in self.layout.block_cells(block) {
            let cell = match self.layout.position(self.slice, index) {
                Some(position) => {
                    let (staying, leaving) = turns_of(&position, prober)?;
                    if leaving.code() >= Cell::MAX_CODE {
                        return Err(BuildError::TooLong(self.layout.material));
                    }
                    Cell::new(staying, leaving)
                }
                None => Cell::VOID,
            };
            self.cells[index].store(cell.0, Relaxed);
            furthest = furthest.max(cell.code());
        }
        self.furthest[block].store(furthest, Relaxed);
        Ok(())
    }

    fn pass(&self, block: usize, code: u16) {
        if self.furthest[block].load(Relaxed) < code {
            return;
        }
        let (indices, wanted) = (self.layout.block_cells(block), Cell::decided(code));
        for (index, cell) in indices.clone().zip(&self.cells[indices]) {
            if cell.load(Relaxed) == wanted.0 {
                self.tell_predecessors(index, code);
            }
        }
    }

    fn tell_predecessors(&self, index: usize, code: u16) {
        let (layout, (squares, side_to_move)) = (self.layout, self.layout.squares(self.slice, index));
        let (mut occupied, mut pawns) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for (man, square) in layout.men.iter().zip(squares.map(raw::square)) {
            occupied |= square;
            if man.role == Role::Pawn && man.color == side_to_move {
                pawns |= square;
            }
        }
        // A pawn that could have been pushed would have been.
        if (pawns.ahead(side_to_move) & !occupied).any() {
            return;
        }
        let mover = !side_to_move;
        let origins = |place: usize| {
            attacks::piece(mover, layout.men[place].role, raw::square(squares[place]), occupied) & !occupied
        };
        let Some(passed) = layout.cell(squares, mover) else { return };
        for place in (2..layout.pieces).filter(|&place| layout.men[place].color == mover) {
            let stride = layout.stride(place);
            let first = passed - usize::from(squares[place]) * stride;
            origins(place).into_iter().for_each(|from| self.tell(Some(first + from.index() * stride), code));
        }
        for from in origins(mover.index()) {
            let mut before = squares;
            before[mover.index()] = from.index() as u8;
            if layout.has_pawns() {
                self.tell(layout.cell(before, mover), code);
            } else {
                // Each move must be told once. On the diagonal the reflection has a cell, and tells its own.
                self.tell(layout.cell(cornered(before), mover), code);
                if !kings_on_diagonal(squares) {
                    self.tell(layout.cell(transposed(cornered(before)), mover), code);
                }
            }
        }
    }

    #[inline(always)]
    fn tell(&self, index: Option<usize>, code: u16) {
        let Some(index) = index else { return };
        let mut decided = 0;
        let told = self.cells[index].try_update(Relaxed, Relaxed, |cell| {
            Cell(cell).with_successor(code).inspect(|next| decided = next.code()).map(|next| next.0)
        });
        let furthest = &self.furthest[index / BLOCK_CELLS];
        if told.is_ok() && decided > furthest.load(Relaxed) {
            furthest.fetch_max(decided, Relaxed);
        }
    }

    /// A cell that no probe reads repeats the one before it, which compresses best.
    fn codes(&self, block: usize) -> Vec<u16> {
        let mut last = 0;
        let code = |index: usize| {
            let cell = Cell(self.cells[index].load(Relaxed));
            if cell != Cell::VOID && self.layout.is_probed(self.slice, index) {
                last = cell.code();
            }
            last
        };
        self.layout.block_cells(block).map(code).collect()
    }
}

/// How many turns stay in the slice, and the best value of the others.
#[inline]
fn turns_of(position: &Position, prober: &mut Prober) -> Result<(u16, Value), Unknown> {
    let (board, them) = (position.board(), !position.side_to_move());
    let (occupied, pawns) = (board.occupied(), board.by_role(Role::Pawn));
    let stops = board.pieces(them, Role::Pawn).ahead(them);
    let moves = position.moves();
    let (mut staying, mut leaving) = (0, Value::Loss(0));
    for &mv in moves.iter() {
        let is_quiet = !pawns.contains(mv.from()) && !occupied.contains(mv.to());
        if is_quiet && (stops & !(occupied ^ mv.from() | mv.to())).is_empty() {
            staying += 1;
            continue;
        }
        let moved = position.play_move_unchecked(mv);
        if moved.pushes().is_empty() {
            leaving = leaving.max(prober.value_after_safe_push(&moved.finish_unchecked(None))?.backed_up());
        }
        for pawn in moved.safe_pushes() {
            leaving =
                leaving.max(prober.value_after_safe_push(&moved.finish_unchecked(Some(pawn)))?.backed_up());
        }
    }
    Ok((staying, if moves.is_empty() { value_at_the_end(position) } else { leaving }))
}
