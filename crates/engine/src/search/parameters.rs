//! The search's constants, together and named, so that the lab can tune them.

/// A constant that the lab may vary, and a change in it that is just worth measuring.
pub struct Tunable {
    pub name: &'static str,
    pub step: i32,
}

macro_rules! parameters {
    ($($name:ident = $value:literal by $step:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Parameters {
            $(pub(crate) $name: i32,)*
        }

        impl Default for Parameters {
            fn default() -> Parameters {
                Parameters { $($name: $value,)* }
            }
        }

        impl Parameters {
            pub const TUNABLE: &[Tunable] = &[$(Tunable { name: stringify!($name), step: $step },)*];

            pub fn get_mut(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

// Margins are in the evaluation's units, reductions in 1024ths of a turn, and doubts in the policy's units.
parameters! {
    aspiration_window = 35 by 8;

    static_cutoff_base = 30 by 20;
    static_cutoff_per_depth = 90 by 15;
    razor_base = 250 by 60;
    razor_per_depth = 250 by 50;
    null_move_reduction = 4096 by 400;
    null_move_margin = 30 by 25;

    late_move_base = 48 by 12;
    late_move_growth = 14 by 3;
    late_move_not_improving = 32 by 5;
    late_merit_base = 2000 by 2500;
    late_merit_per_depth = 5000 by 1200;
    quiet_futility_per_depth = 400 by 70;
    probcut_margin = 250 by 50;
    check_extension_depth = 3 by 1;
    futility_base = 130 by 30;
    futility_per_depth = 120 by 20;
    quiet_exchange_margin = 40 by 10;
    capture_exchange_margin = 110 by 20;
    singular_margin = 32 by 8;
    double_extension_margin = 40 by 10;

    reduction_base = 800 by 150;
    reduction_growth = 440 by 50;
    reduction_cut_node = 1200 by 250;
    reduction_pv = 1024 by 200;
    reduction_not_improving = 500 by 200;
    reduction_capture = 1000 by 200;
    reduction_check = 900 by 200;
    reduction_merit = 110 by 20;

    policy_weight = 24 by 5;
    killer_bonus = 8000 by 2500;
    merit_of_likeliest = 8000 by 2000;

    push_history_weight = 20 by 6;
    push_doubt_base = 200 by 70;
    push_doubt_per_depth = 110 by 25;
    push_doubt_first_move = 150 by 60;
    push_doubt_root = 100 by 80;
    push_shortfall_limit = 300 by 70;
    push_check_bonus = 150 by 80;
    push_doubt_per_try = 100 by 40;
    push_doubt_per_shortfall = 24 by 8;
    push_reduction_base = 800 by 200;
    push_reduction_per_doubt = 500 by 120;
    quiescence_push_doubt = 60 by 50;

    quiescence_futility = 200 by 40;
    history_bonus = 220 by 40;
    history_malus = 180 by 40;
    correction_weight = 64 by 16;
}
