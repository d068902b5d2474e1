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
    aspiration_window = 28 by 8;

    static_cutoff_base = -7 by 20;
    static_cutoff_per_depth = 80 by 15;
    static_cutoff_per_risk = 44 by 15;
    razor_base = 105 by 60;
    razor_per_depth = 276 by 50;
    null_move_reduction = 4652 by 400;
    null_move_margin = 75 by 25;
    probcut_margin = 291 by 50;

    late_move_base = 89 by 12;
    late_move_growth = 18 by 3;
    late_move_not_improving = 26 by 5;
    late_merit_base = 7266 by 2500;
    late_merit_per_depth = 6235 by 1200;
    late_capture_merit = 5191 by 3000;
    quiet_futility_per_depth = 320 by 70;
    quiet_exchange_margin = 85 by 10;
    futility_base = 30 by 30;
    futility_per_depth = 61 by 20;
    capture_exchange_margin = 208 by 20;

    singular_margin = 34 by 8;
    double_extension_margin = 36 by 10;
    deeper_margin = 123 by 30;

    reduction_base = 462 by 150;
    reduction_growth = 368 by 50;
    reduction_cut_node = 1706 by 250;
    reduction_pv = 938 by 200;
    reduction_not_improving = 317 by 200;
    reduction_capture = 542 by 200;
    reduction_check = 526 by 200;
    reduction_merit = 156 by 20;
    reduction_per_hope = 269 by 100;

    policy_weight = 38 by 5;
    early_capture_doubt = 355 by 100;
    capture_history_weight = 20 by 5;
    killer_bonus = 10724 by 2500;
    merit_of_likeliest = 13656 by 2000;

    push_history_weight = 12 by 6;
    push_doubt_base = 189 by 70;
    push_doubt_per_depth = 146 by 25;
    push_doubt_first_move = 183 by 60;
    push_doubt_root = 147 by 80;
    push_shortfall_limit = 347 by 70;
    push_check_bonus = 274 by 80;
    push_doubt_per_try = 272 by 40;
    push_doubt_per_shortfall = 28 by 8;
    push_reduction_base = 1479 by 200;
    push_reduction_per_doubt = 768 by 120;
    push_doubt_push_at_fault = 391 by 100;
    push_doubt_move_at_fault = 91 by 80;

    quiescence_capture_doubt = 602 by 100;
    quiescence_futility = 123 by 40;

    history_bonus = 281 by 40;
    history_malus = 352 by 40;
    history_per_gain = 5 by 2;
    history_of_fail_low = 118 by 40;
    usual_loss = 19 by 25;
    correction_weight = 101 by 16;
}

impl Parameters {
    /// For the searches that teach the policy which pushes it overlooks.
    #[must_use]
    pub fn without_push_pruning_at_root(self) -> Parameters {
        Parameters { push_doubt_root: 1 << 20, ..self }
    }
}
