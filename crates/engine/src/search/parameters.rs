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

// Margins are in the evaluation's units, reductions in 1024ths of a turn, depths in 16ths, and logits in 256ths.
parameters! {
    aspiration_window = 28 by 8;

    sibling_weight = 34 by 25;
    rfp_base = 2 by 20;
    rfp_per_depth = 94 by 15;
    rfp_per_downside = 51 by 15;
    rfp_per_upside = 34 by 15;
    razoring_base = 249 by 60;
    razoring_per_depth = 274 by 50;
    null_move_depth = 37 by 8;
    null_move_reduction = 5158 by 400;
    null_move_per_depth = 302 by 60;
    null_move_margin = 124 by 25;
    probcut_margin = 324 by 50;

    logit_lead_limit = 441 by 80;
    logit_per_lead = 324 by 40;
    logit_per_lead_forcing = 140 by 30;
    logit_per_near_lead = 210 by 40;
    logit_tactics_weight = 66 by 30;
    logit_per_score = 206 by 25;
    logit_per_upside = 50 by 20;
    logit_per_number = 404 by 40;
    logit_with_tt_move = 157 by 60;
    logit_in_check = 24 by 80;
    logit_check = 250 by 50;
    logit_capture = 5 by 50;
    logit_losing = 75 by 50;
    least_logit_base = 766 by 70;
    least_logit_per_depth = 192 by 25;
    least_logit_pv = 126 by 80;
    best_quiet_score = 1751 by 3000;
    skipped_moves = 1 by 1;
    see_quiet_margin = 125 by 18;
    see_capture_margin = 233 by 40;

    iir_depth = 51 by 10;
    singular_depth = 77 by 10;
    singular_margin = 48 by 8;
    double_extension_margin = 44 by 10;
    lmr_deeper_margin = 122 by 30;

    lmr_base = -1516 by 150;
    lmr_growth = 262 by 50;
    lmr_cut_node = 1728 by 250;
    lmr_tt_pv = 1081 by 200;
    lmr_not_improving = 898 by 200;
    lmr_capture = 370 by 200;
    lmr_check = 523 by 200;
    lmr_per_score = 172 by 20;
    lmr_score_decay = 25 by 12;
    lmr_per_upside = 134 by 100;
    lmr_per_deficit = 198 by 120;
    lmr_to_qsearch = 872 by 700;
    hindsight_deeper = 22 by 50;
    hindsight_shallower = 139 by 60;
    fail_high_blend = 78 by 20;

    policy_weight = 37 by 5;
    good_capture_gap = 488 by 100;
    capture_history_weight = 26 by 5;
    killer_bonus = 3578 by 2500;
    usual_max_logit = 10063 by 2000;

    push_history_weight = 24 by 6;
    push_check_bonus = 380 by 80;
    push_logit_per_move = 223 by 30;
    push_logit_per_gap = 104 by 20;
    push_logit_per_try = 149 by 30;
    push_logit_per_shortfall = 144 by 30;
    push_logit_per_near_shortfall = 495 by 80;
    push_logit_move_at_fault = 68 by 60;
    push_logit_push_at_fault = 311 by 60;
    push_logit_root = 61 by 80;
    least_push_logit_base = 475 by 70;
    least_push_logit_per_depth = 124 by 20;
    push_reduction_base = 1434 by 200;
    push_reduction_per_gap = 833 by 120;

    qsearch_capture_gap = 746 by 100;
    qsearch_tactics_weight = 344 by 60;
    qsearch_tactics_margin = 159 by 35;
    delta_pawn = 266 by 40;
    delta_advanced_pawn = 215 by 60;
    delta_minor = 355 by 60;
    delta_rook = 698 by 80;
    delta_queen = 927 by 150;
    delta_hope = 11 by 20;
    qsearch_logit_per_gain = 40 by 12;
    qsearch_logit_per_deficit = 130 by 30;
    qsearch_logit_per_score = 236 by 50;
    qsearch_logit_per_try = 225 by 50;
    qsearch_logit_recapture = 94 by 50;
    qsearch_logit_exchange = 308 by 60;
    qsearch_exchange_margin = 89 by 40;
    least_qsearch_logit = 670 by 80;

    history_bonus = 312 by 40;
    history_malus = 459 by 40;
    history_per_eval_gain = 5 by 2;
    history_of_fail_low = 201 by 40;
    history_eval_offset = 64 by 25;
    correction_weight = 84 by 12;
}

impl Parameters {
    /// For the searches that teach the policy which pushes it overlooks.
    #[must_use]
    pub fn without_push_pruning_at_root(self) -> Parameters {
        Parameters { push_logit_root: 1 << 20, ..self }
    }
}
