//! The search's parameters, together and named, so that the lab can tune them by SPSA.

/// A parameter that the lab may vary, and a change in it that is just worth measuring.
pub struct Tunable {
    pub name: &'static str,
    pub delta: i32,
}

macro_rules! parameters {
    ($($name:ident = $value:literal by $delta:literal;)*) => {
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
            pub const TUNABLE: &[Tunable] = &[$(Tunable { name: stringify!($name), delta: $delta },)*];

            pub fn get_mut(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

// Margins are in the evaluation's units, reductions in 1024ths of a turn, and logit gaps in 256ths.
parameters! {
    aspiration_window = 28 by 8;

    rfp_base = -7 by 20;
    rfp_per_depth = 80 by 15;
    rfp_per_downside = 44 by 15;
    razoring_base = 105 by 60;
    razoring_per_depth = 276 by 50;
    null_move_reduction = 4652 by 400;
    null_move_margin = 75 by 25;
    probcut_margin = 291 by 50;

    lmp_base = 89 by 12;
    lmp_growth = 18 by 3;
    lmp_not_improving = 26 by 5;
    lmp_score_base = 7266 by 2500;
    lmp_score_per_depth = 6235 by 1200;
    lmp_score_capture = 5191 by 3000;
    quiet_futility_per_depth = 320 by 70;
    see_quiet_margin = 85 by 10;
    futility_base = 30 by 30;
    futility_per_depth = 61 by 20;
    see_capture_margin = 208 by 20;

    singular_margin = 34 by 8;
    double_extension_margin = 36 by 10;
    lmr_deeper_margin = 123 by 30;

    lmr_base = 462 by 150;
    lmr_growth = 368 by 50;
    lmr_cut_node = 1706 by 250;
    lmr_tt_pv = 938 by 200;
    lmr_not_improving = 317 by 200;
    lmr_capture = 542 by 200;
    lmr_check = 526 by 200;
    lmr_per_score = 156 by 20;
    lmr_per_upside = 269 by 100;

    policy_weight = 38 by 5;
    good_capture_gap = 355 by 100;
    capture_history_weight = 20 by 5;
    killer_bonus = 10724 by 2500;
    top_move_score = 13656 by 2000;

    push_history_weight = 12 by 6;
    push_gap_base = 189 by 70;
    push_gap_per_depth = 146 by 25;
    push_gap_first_move = 183 by 60;
    push_gap_root = 147 by 80;
    push_shortfall_limit = 347 by 70;
    push_check_bonus = 274 by 80;
    push_gap_per_try = 272 by 40;
    push_gap_per_shortfall = 28 by 8;
    push_reduction_base = 1479 by 200;
    push_reduction_per_gap = 768 by 120;
    push_gap_push_at_fault = 391 by 100;
    push_gap_move_at_fault = 91 by 80;

    qsearch_capture_gap = 602 by 100;
    qsearch_futility = 123 by 40;

    history_bonus = 281 by 40;
    history_malus = 352 by 40;
    history_per_eval_gain = 5 by 2;
    history_of_fail_low = 118 by 40;
    history_eval_offset = 19 by 25;
    correction_weight = 101 by 16;
}

impl Parameters {
    /// For the searches that teach the policy which pushes it overlooks.
    #[must_use]
    pub fn without_push_pruning_at_root(self) -> Parameters {
        Parameters { push_gap_root: 1 << 20, ..self }
    }
}
