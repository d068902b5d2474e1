use std::collections::BTreeSet;

use avalanche_rules::{Position, Role};

use crate::{MAX_MEN, Material};

/// The tables that a [probe](crate::Prober::probe) of a position reads.
pub fn needed_by(position: &Position) -> BTreeSet<Material> {
    let mut needed = BTreeSet::new();
    if position.board().occupied().len() <= MAX_MEN {
        add_for_value(position, &mut needed);
        position.for_each_turn(|_, next| add_for_value(next, &mut needed));
    }
    needed
}

fn add_for_value(position: &Position, needed: &mut BTreeSet<Material>) {
    if position.pending_choice().is_some() {
        let chosen = Role::PROMOTIONS.into_iter().filter_map(|role| position.choose(role).ok());
        chosen.for_each(|chosen| add_for_value(&chosen, needed));
    } else if position.en_passant().is_some() {
        position.for_each_turn(|_, next| add_for_value(next, needed));
    } else if !position.is_self_check() {
        needed.extend(Material::of(position.board()).filter(|material| material.needs_table()));
    }
}
